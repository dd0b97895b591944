package loiter.explain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import loiter.conf.Locality;
import loiter.conf.SparkConf;
import loiter.event.StageAttempt;
import loiter.event.WaitStep;
import loiter.explain.Story.Line;
import loiter.metrics.Units;
import org.jspecify.annotations.Nullable;

/** The story of one stage attempt. Between two changes of the allowed level, what happens is only counted. */
final class Tale {
    private static final int OPENING = 9;
    private static final int ENDING = 4;
    private static final Locality[] LEVELS = Locality.values();

    /** A turn of events, and what followed until the next. It is put into words only if it is told. */
    private static final class Passage {
        final long[] launches = new long[LEVELS.length];
        final long at;
        final WaitStep turn;
        final Locality level;
        final Set<Locality> valid = EnumSet.noneOf(Locality.class);
        long from = Long.MAX_VALUE;
        long to;
        long refusals;
        long resets;
        long expiries;
        long failures;
        long marked;

        Passage(long at, WaitStep turn, Locality level) {
            this.at = at;
            this.turn = turn;
            this.level = level;
        }

        Passage touched(long now) {
            from = Math.min(from, now);
            to = now;
            return this;
        }

        void absorb(Passage other) {
            Arrays.setAll(launches, i -> launches[i] + other.launches[i]);
            touched(other.at).touched(Math.max(other.at, other.to));
            refusals += other.refusals;
            resets += other.resets + (other.turn == WaitStep.RESET ? 1 : 0);
            expiries += other.expiries + (other.turn == WaitStep.EXPIRED ? 1 : 0);
            failures += other.failures;
            marked += other.marked;
        }
    }

    final StageAttempt attempt;

    private final List<Passage> opening = new ArrayList<>();
    private final Passage middle = new Passage(0, WaitStep.VALID, Locality.ANY);
    private final ArrayDeque<Passage> ending = new ArrayDeque<>();
    private Passage current;
    private Passage previous;
    private int launched;
    private long end;
    private String failure = "";

    Tale(StageAttempt attempt) {
        this.attempt = attempt;
        this.current = new Passage(attempt.submitMillis(), WaitStep.VALID, Locality.PROCESS_LOCAL);
        this.end = attempt.submitMillis();
        this.previous = current;
        opening.add(current);
    }

    void step(long now, WaitStep step, Locality level) {
        // With no preference there is no wait, although Spark's timer goes through the motions.
        if (step != WaitStep.VALID
                && step != WaitStep.REFUSED
                && allowed() == Locality.NO_PREF
                && current.valid.size() == 2) {
            return;
        }
        switch (step) {
            case REFUSED -> current.touched(now).refusals++;
            case EXPIRED -> turn(now, step, level);
            case EXHAUSTED -> {
                if (launched < attempt.tasks()) {
                    turn(now, step, level);
                }
            }
            case RESET -> {
                if (level != allowed()) {
                    turn(now, step, level);
                } else if (level != Locality.ANY) {
                    current.touched(now).resets++;
                }
            }
            case VALID -> {
                if (current.turn != WaitStep.VALID || current.at != now || current.from != Long.MAX_VALUE) {
                    turn(now, step, level);
                }
                current.valid.add(level);
            }
        }
    }

    private Locality allowed() {
        return current.valid.isEmpty()
                ? current.level
                : current.valid.iterator().next();
    }

    private void turn(long now, WaitStep step, Locality level) {
        previous = current;
        current = new Passage(now, step, level);
        (opening.size() < OPENING ? opening : ending).add(current);
        if (ending.size() > ENDING) {
            middle.absorb(ending.removeFirst());
        }
    }

    void launched(long now, Locality level) {
        launched++;
        // A round's reset is reported before its launches, of which the remote ones came before the reset.
        boolean precedesReset = current.turn == WaitStep.RESET
                && current.at == now
                && level.isRemote()
                && current.level.isBetterThan(level);
        (precedesReset ? previous : current).touched(now).launches[level.ordinal()]++;
    }

    void failed(long now) {
        current.touched(now).failures++;
    }

    void markedSlow(long now) {
        current.touched(now).marked++;
    }

    void close(long now, String reason) {
        end = now;
        failure = reason;
    }

    long millis() {
        return end - attempt.submitMillis();
    }

    String title() {
        return Words.capital(Words.stage(attempt.stage()))
                + (attempt.number() > 0 ? ", attempt " + attempt.number() + "," : "") + " of "
                + Words.job(attempt.job()) + ": " + Units.count(attempt.tasks(), "task") + " in "
                + Units.time((double) millis());
    }

    /** The settings give the waits, unless another policy than Spark's decides. */
    List<Line> lines(@Nullable SparkConf conf) {
        List<Line> lines = new ArrayList<>();
        opening.forEach(passage -> tell(passage, conf, lines));
        addCounts(middle, "Likewise: ", lines);
        ending.forEach(passage -> tell(passage, conf, lines));
        lines.add(new Line(end, end, failure.isEmpty() ? "Completed." : "Ended: " + failure));
        return lines;
    }

    private void tell(Passage passage, @Nullable SparkConf conf, List<Line> lines) {
        String levels = String.join(
                ", ", passage.valid.stream().map(level -> withWait(level, conf)).toList());
        String text =
                switch (passage.turn) {
                    case VALID ->
                        lines.isEmpty()
                                ? "Submitted."
                                        + (levels.isEmpty()
                                                ? " The policy reports no levels or refusals."
                                                : " Its levels are " + levels + ".")
                                : "Executors came or went. Its levels are now " + levels + ".";
                    case EXPIRED -> "The wait expired, so it allows " + passage.level + ".";
                    case EXHAUSTED -> "No pending task could use a better level, so it allows " + passage.level + ".";
                    case RESET, REFUSED -> "A launch reset the wait, so it is back at " + passage.level + ".";
                };
        lines.add(new Line(passage.at, passage.at, text));
        addCounts(passage, "", lines);
    }

    private static String withWait(Locality level, @Nullable SparkConf conf) {
        long wait = conf == null ? 0 : LocalityFindings.waitAt(conf, level);
        return level + (wait > 0 ? " (wait " + Words.setting(wait) + ")" : "");
    }

    private static void addCounts(Passage passage, String lead, List<Line> lines) {
        List<String> launches = new ArrayList<>();
        for (Locality level : LEVELS) {
            if (passage.launches[level.ordinal()] > 0) {
                launches.add(Units.count((double) passage.launches[level.ordinal()]) + " " + level);
            }
        }
        StringJoiner text = new StringJoiner("; ");
        if (!launches.isEmpty()) {
            text.add("launched " + Units.list(launches));
        }
        add(text, "refused offers in ", passage.refusals, "round");
        if (passage.expiries > 0) {
            text.add("the wait expired " + Words.times(passage.expiries));
        }
        if (passage.resets > 0) {
            text.add("the wait was reset " + Words.times(passage.resets));
        }
        add(text, "lost ", passage.failures, "attempt");
        add(text, "marked as slow: ", passage.marked, "task");
        if (text.length() > 0) {
            lines.add(new Line(passage.from, passage.to, Words.capital(lead + text + ".")));
        }
    }

    private static void add(StringJoiner text, String words, long count, String noun) {
        if (count > 0) {
            text.add(words + Units.count(count, noun));
        }
    }
}
