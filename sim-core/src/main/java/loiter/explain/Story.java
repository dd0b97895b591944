package loiter.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.conf.Locality;
import loiter.conf.SparkConf;
import loiter.event.Listener;
import loiter.event.PerStage;
import loiter.event.StageAttempt;
import loiter.event.StageInfo;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.event.WaitStep;
import loiter.metrics.Units;
import loiter.scenario.InputException;
import loiter.scenario.Scenario;

/** Listens to a run for one stage's levels, refused offers, expiries and resets. */
public final class Story implements Listener {
    private static final int STAGES_LISTED = 8;

    /** What happened at a time, or between two. */
    public record Line(long from, long to, String text) {}

    /** One attempt of the stage. */
    public record Chapter(String title, List<Line> lines) {}

    /** The attempts of one stage of one application. */
    private record Key(int app, int stage) {
        static Key of(StageAttempt attempt) {
            return new Key(attempt.job().app().index(), attempt.stage().id());
        }
    }

    private final Scenario scenario;
    private final String wanted;
    private final PerStage<Tale> live = new PerStage<>();
    private final Map<Key, List<Tale>> retried = new HashMap<>();
    private final Set<Key> matches = new HashSet<>();
    private final List<String> others = new ArrayList<>();
    private List<Tale> slowest = List.of();
    private long slowestMillis = -1;

    /** The stage is given by its id, or by the name of an RDD that it computes. */
    public Story(Scenario scenario, String stage) {
        this.scenario = scenario;
        // A log's stages are known by the log's ids, which the replay keeps in their names.
        boolean isLoggedId = scenario.recorded() != null && stage.strip().matches("\\d+");
        this.wanted = (isLoggedId ? "stage-" : "") + stage.strip();
    }

    @Override
    public void stageSubmitted(long now, StageAttempt attempt) {
        StageInfo stage = attempt.stage();
        if (isWanted(stage)) {
            live.put(attempt, new Tale(attempt));
            matches.add(Key.of(attempt));
        } else if (others.size() <= STAGES_LISTED && attempt.number() == 0) {
            others.add(Words.stage(stage));
        }
    }

    private boolean isWanted(StageInfo stage) {
        List<StageInfo.RddInfo> rdds =
                scenario.recorded() == null ? stage.rdds() : stage.rdds().subList(0, 1);
        return wanted.equals(Integer.toString(stage.id()))
                || rdds.stream().anyMatch(rdd -> rdd.name().equals(wanted));
    }

    @Override
    public void stageEnded(long now, StageAttempt attempt, String failure) {
        Tale tale = live.remove(attempt);
        if (tale == null) {
            return;
        }
        tale.close(now, failure);
        Key key = Key.of(attempt);
        List<Tale> tales = new ArrayList<>(retried.getOrDefault(key, List.of()));
        if (!slowest.isEmpty() && Key.of(slowest.get(0).attempt).equals(key)) {
            tales = new ArrayList<>(slowest);
        }
        tales.add(tale);
        retried.remove(key);
        if (!failure.isEmpty()) {
            retried.put(key, tales);
        }
        long millis = tales.stream().mapToLong(Tale::millis).sum();
        if (millis >= slowestMillis + (tales.size() > 1 ? 0 : 1)) {
            slowest = tales;
            slowestMillis = millis;
        }
    }

    @Override
    public void waitChanged(long now, StageAttempt attempt, WaitStep step, Locality level) {
        Tale tale = live.get(attempt);
        if (tale != null) {
            tale.step(now, step, level);
        }
    }

    @Override
    public void taskStarted(long now, TaskInfo task) {
        Tale tale = live.get(task.stage());
        if (tale != null) {
            tale.launched(now, task.locality());
        }
    }

    @Override
    public void taskEnded(long now, TaskInfo task, TaskOutcome outcome) {
        Tale tale = outcome == TaskOutcome.SUCCESS ? null : live.get(task.stage());
        if (tale != null) {
            tale.failed(now);
        }
    }

    @Override
    public void taskMarkedSlow(long now, StageAttempt attempt, int partition) {
        Tale tale = live.get(attempt);
        if (tale != null) {
            tale.markedSlow(now);
        }
    }

    /**
     * Each attempt of the stage, once the run is over. Of several stages that match, it is the slowest.
     *
     * @throws InputException if no such stage ran
     */
    public List<Chapter> chapters() {
        if (slowest.isEmpty()) {
            String listed = String.join(", ", others.subList(0, Math.min(others.size(), STAGES_LISTED)));
            throw new InputException(
                    "--why",
                    "no stage that ran has the id or RDD '" + wanted + "'"
                            + (others.isEmpty()
                                    ? ""
                                    : "; those that ran are " + listed
                                            + (others.size() > STAGES_LISTED ? ", ..." : "")));
        }
        String choice =
                matches.size() > 1 ? ", the slowest of " + Units.count(matches.size(), "stage") + " that match" : "";
        boolean isSparksWait = LocalityFindings.usesSparksWait(scenario);
        List<Chapter> chapters = new ArrayList<>();
        for (Tale tale : slowest) {
            SparkConf conf =
                    scenario.apps().get(tale.attempt.job().app().index()).spark();
            chapters.add(new Chapter(
                    tale.title() + (chapters.isEmpty() ? choice : ""), tale.lines(isSparksWait ? conf : null)));
        }
        return chapters;
    }
}
