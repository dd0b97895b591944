package loiter.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import org.jspecify.annotations.Nullable;

/** Things that are due some time after a stage of one application is first submitted. */
public final class Cues {
    private record Cue(long delay, Phase phase, Runnable action) {}

    private final Agenda agenda;
    private final Map<String, List<Cue>> waiting = new HashMap<>();

    Cues(Agenda agenda) {
        this.agenda = agenda;
    }

    /**
     * Call it before any job starts.
     *
     * @param stage the RDD in which the stage ends; if null, the delay counts from the start of the run
     */
    public void after(@Nullable String stage, long delay, Phase phase, Runnable action) {
        if (stage == null) {
            agenda.at(Math.max(agenda.now(), delay), phase, action);
        } else {
            waiting.computeIfAbsent(stage, name -> new ArrayList<>()).add(new Cue(delay, phase, action));
        }
    }

    void stageSubmitted(String stage) {
        List<Cue> due = waiting.remove(stage);
        if (due != null) {
            due.forEach(cue -> agenda.at(agenda.now() + cue.delay(), cue.phase(), cue.action()));
        }
    }
}
