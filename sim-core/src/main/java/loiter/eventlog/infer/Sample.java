package loiter.eventlog.infer;

import loiter.eventlog.read.LoggedTask;

/** The attempt that stands for a partition, with its time as it is split into causes. */
final class Sample {
    static final double MIB = 1 << 20;

    final LoggedTask task;
    final int partition;
    final String host;

    /** How long it held its slot. */
    final long millis;

    /** Since its executor's first launch of all, and its first launch in this stage. */
    final long executorAge;

    final long stageAge;

    /** Whether its executor had yet to finish any task, and any task of this stage. */
    final boolean cold;

    final boolean firstWave;

    /** Whether it found its partition cached. */
    boolean readsCache;

    double slowness = 1;
    double warmUpMillis;

    /** The part of its work that went on computing partitions for caches. */
    double cachedWork;

    Sample(LoggedTask task, int partition, String host, long millis, Slots.Debut executor, Slots.Debut stage) {
        this.task = task;
        this.partition = partition;
        this.host = host;
        this.millis = millis;
        this.executorAge = task.launch() - executor.launch();
        this.stageAge = task.launch() - stage.launch();
        this.cold = task.launch() < executor.firstEnd();
        this.firstWave = task.launch() < stage.firstEnd();
    }

    /** What the partition would take on a warm executor of ordinary speed. */
    double work() {
        return Math.max(0, millis - warmUpMillis) / slowness;
    }

    double ownWork() {
        return Math.max(0, work() - cachedWork);
    }

    /** The part of its time that went on anything but running: launching, unpacking code and reporting. */
    double setUp() {
        return Math.max(
                0, (double) millis - task.metrics().busy() + task.metrics().deserialize());
    }

    double running() {
        return Math.max(0, millis - setUp());
    }

    double bytes() {
        return (double) (task.metrics().input() + task.metrics().shuffleRead());
    }

    /** The bytes that it would no longer find nearby on another host. For a reducer that is a fifth, or more. */
    long movableBytes() {
        LoggedTask.Metrics metrics = task.metrics();
        return metrics.input() > 0 ? metrics.input() : Math.round(LineageBuilder.REDUCE_SHARE * metrics.shuffleRead());
    }

    boolean isRemote() {
        return task.locality().isRemote();
    }
}
