package loiter.policy.builtin;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loiter.event.StageInfo;
import loiter.policy.TaskSet;

/**
 * How long tasks take, as far as a driver can tell: by the finished tasks of stages with the same name, or else by
 * those of all stages, in proportion to the bytes read. An attempt that is overdue counts as well, since the long ones
 * would otherwise be the last to be heard of.
 */
final class TaskTimes {
    /** An overdue attempt is expected to take this many times its age in all. */
    static final double OVERRUN = 1.25;

    private static final double BLOCK_BYTES = 128 << 20;
    private static final double LEAST_BLOCKS = 1.0 / 16;
    private static final double FIRST_GUESS_MILLIS = 1000;

    /** Older tasks fade once there have been this many. */
    private static final double MEMORY = 5000;

    private static final int SIZE_SAMPLES = 8;

    private final Map<String, Kind> byName = new HashMap<>();
    /** Counts the changes to what is known, so that an estimate is worked out once for each. */
    private long version;

    private final Kind all = new Kind();
    private final List<Kind> withOverdue = new ArrayList<>();

    Kind kindOf(StageInfo stage) {
        return byName.computeIfAbsent(stage.name(), name -> new Kind());
    }

    /** The typical size of the set's tasks, in blocks. One that reads nothing counts as a block. */
    static double blocksPerTask(TaskSet set) {
        int samples = Math.min(SIZE_SAMPLES, set.info().tasks());
        double bytes = 0;
        for (int i = 0; i < samples; i++) {
            bytes += (double) set.inputBytes((int) ((long) i * set.info().tasks() / samples));
        }
        return bytes == 0 ? 1 : Math.max(LEAST_BLOCKS, bytes / samples / BLOCK_BYTES);
    }

    void forgetOverdue() {
        withOverdue.forEach(kind -> kind.overdue.scale(0));
        withOverdue.clear();
        version++;
    }

    /** The tasks of the stages that have one name. */
    final class Kind {
        private final Sums finished = new Sums();
        private final Sums overdue = new Sums();
        private double millisPerBlock;
        private long estimatedAt = -1;
        private double quickestPerBlock = Double.POSITIVE_INFINITY;

        void addFinished(double millis, double blocks) {
            quickestPerBlock = Math.min(quickestPerBlock, millis / blocks);
            all.quickestPerBlock = Math.min(all.quickestPerBlock, millis / blocks);
            finished.addFading(millis, blocks);
            all.finished.addFading(millis, blocks);
            version++;
        }

        /** Counts until {@link #forgetOverdue}. */
        void addRunning(double age, double blocks) {
            if (age > blocks * (finished.tasks > 0 ? finished.millis / finished.blocks : all.finishedRate())) {
                addOverdue(OVERRUN * age, blocks);
                all.addOverdue(OVERRUN * age, blocks);
            }
        }

        private void addOverdue(double millis, double blocks) {
            if (overdue.tasks == 0) {
                withOverdue.add(this);
            }
            overdue.add(millis, blocks);
            version++;
        }

        /** The time of a task whose size is not known yet. */
        double millis() {
            return millis(finished.tasks > 0 ? finished.blocks / finished.tasks : 1);
        }

        double millis(double blocks) {
            if (estimatedAt != version) {
                estimatedAt = version;
                millisPerBlock = estimate();
            }
            return Math.max(1, blocks * millisPerBlock);
        }

        /** The time of a task when nothing else slows it, judged by the quickest so far. Its own kind's may all have been slowed. */
        double unhinderedMillis(double blocks) {
            return Math.min(
                    millis(blocks),
                    blocks * Math.max(2 * all.quickestPerBlock, finished.tasks > 0 ? quickestPerBlock / 2 : 0));
        }

        private double estimate() {
            double general = all.rateOr(FIRST_GUESS_MILLIS);
            double own = rateOr(general);
            // The first few tasks may be untypical, so other stages count as two more, as far as they are alike.
            double alike = Math.max(own / 2, Math.min(general, own * 2));
            double tasks = finished.tasks + overdue.tasks;
            return (tasks * own + 2 * alike) / (tasks + 2);
        }

        private double finishedRate() {
            return finished.tasks > 0 ? finished.millis / finished.blocks : FIRST_GUESS_MILLIS;
        }

        private double rateOr(double guess) {
            double blocks = finished.blocks + overdue.blocks;
            return blocks == 0 ? guess : (finished.millis + overdue.millis) / blocks;
        }
    }

    private static final class Sums {
        double millis;
        double blocks;
        double tasks;

        void add(double moreMillis, double moreBlocks) {
            millis += moreMillis;
            blocks += moreBlocks;
            tasks++;
        }

        void addFading(double moreMillis, double moreBlocks) {
            scale(tasks < MEMORY ? 1 : 1 - 1 / MEMORY);
            add(moreMillis, moreBlocks);
        }

        void scale(double factor) {
            millis *= factor;
            blocks *= factor;
            tasks *= factor;
        }
    }
}
