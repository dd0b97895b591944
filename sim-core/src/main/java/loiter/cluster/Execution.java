package loiter.cluster;

import java.util.Map;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.conf.Locality;
import loiter.engine.Agenda;
import loiter.engine.Step;
import loiter.engine.Time;
import loiter.engine.Touchable;
import loiter.event.ExecutorInfo;
import loiter.event.Footprint;
import loiter.event.StageAttempt;
import loiter.event.TaskInfo;
import loiter.event.TaskOutcome;
import loiter.scheduler.Attempt;
import loiter.scheduler.Backend;
import loiter.scheduler.FetchFailure;
import org.jspecify.annotations.Nullable;

/** An attempt as it runs on its executor, and the step that ends it. Each executor reuses its own. */
@SuppressWarnings("NullAway.Init") // begin fills in the attempt
public final class Execution extends Step implements TaskInfo, Backend.Killable {
    private final Executor executor;
    private Attempt attempt;
    private LiveRdd rdd;
    private int partition;
    private long launchMillis;
    private long delay;
    private long failsAt;
    private TaskOutcome plannedOutcome = TaskOutcome.SUCCESS;
    private @Nullable FetchFailure fetchFailure;
    private @Nullable String abortReason;
    private long inputBytes;
    private long shuffleReadBytes;
    private long shuffleWriteBytes;
    private long remoteBytes;
    private int cacheHits;
    private int cacheMisses;

    boolean isInUse;

    /** The next of its executor's that are not in use. */
    @Nullable
    Execution nextSpare;

    /** Whatever the cost model keeps for the attempt. It stays for the next one, so that it can be reused too. */
    public @Nullable Object costState;

    Execution(Executor executor) {
        this.executor = executor;
    }

    void begin(Attempt launched, Agenda agenda) {
        attempt = launched;
        rdd = (LiveRdd) launched.rdd();
        partition = launched.partition();
        plannedOutcome = TaskOutcome.SUCCESS;
        abortReason = null;
        launchMillis = agenda.nowMillis();
        delay = 0;
        failsAt = Time.NEVER;
        Setbacks setbacks = executor.setbacks;
        if (setbacks != null) {
            delay = setbacks.delay(this, agenda.now());
            failsAt = Math.min(Time.NEVER, agenda.now() + Setbacks.lifetime(this));
            if (failsAt < Time.NEVER) {
                endAt(failsAt, TaskOutcome.FAILED);
            }
        }
        inputBytes = 0;
        shuffleReadBytes = 0;
        shuffleWriteBytes = 0;
        remoteBytes = 0;
        cacheHits = 0;
        cacheMisses = 0;
    }

    /** Plans the attempt's end, in place of any but a kill. A success comes after any scripted setback. */
    public void endAt(long time, TaskOutcome outcome) {
        boolean isSuccess = outcome == TaskOutcome.SUCCESS;
        if (plannedOutcome != TaskOutcome.KILLED && (!isSuccess || failsAt == Time.NEVER)) {
            plannedOutcome = outcome;
            executor.app().scheduleEnd(this, isSuccess ? Math.min(Time.NEVER, time + delay) : time);
        }
    }

    public void failFetchAt(long time, FetchFailure failure) {
        fetchFailure = failure;
        endAt(time, TaskOutcome.FETCH_FAILED);
    }

    /** Ends the attempt in this instant, and fails the jobs that need its stage, for a cause that no retry can mend. */
    public void abortStage(String reason, TaskOutcome outcome) {
        abortReason = plannedOutcome == TaskOutcome.KILLED ? null : reason;
        endAt(executor.app().world().agenda().now(), outcome);
    }

    @Override
    public void kill() {
        endAt(executor.app().world().agenda().now(), TaskOutcome.KILLED);
    }

    /** Ends the attempt here and now, as an exception in its code would. */
    public void fail() {
        executor.app().end(this, TaskOutcome.FAILED, null);
    }

    /** Reads fields that lie less than a cache line apart, from its first to its last. */
    long touchFields() {
        return time() + launchMillis + remoteBytes + Footprint.read(costState);
    }

    @Override
    public long touch(int depth) {
        return costState instanceof Touchable state ? state.touch(depth) : 0;
    }

    @Override
    protected void run() {
        if (abortReason != null) {
            executor.app().scheduler().abort(attempt, abortReason);
        }
        executor.app().end(this, plannedOutcome, plannedOutcome == TaskOutcome.FETCH_FAILED ? fetchFailure : null);
    }

    public Executor on() {
        return executor;
    }

    /** The factor on its compute time: its stage's for this host, or else the host's own. */
    public double slowness() {
        Map<String, Double> byHost = rdd().spec().stage().slowness();
        return byHost.isEmpty()
                ? executor.slowness()
                : byHost.getOrDefault(executor.info().host(), executor.slowness());
    }

    /** The driver's side of this attempt. */
    public Attempt launched() {
        return attempt;
    }

    public LiveRdd rdd() {
        return rdd;
    }

    /** The shuffle that it writes, if it is a map task. */
    public @Nullable LiveShuffle output() {
        return (LiveShuffle) attempt.output();
    }

    public void addInput(long bytes, long remote) {
        inputBytes += bytes;
        remoteBytes += remote;
    }

    public void addShuffleRead(long bytes, long remote) {
        shuffleReadBytes += bytes;
        remoteBytes += remote;
    }

    public void addShuffleWrite(long bytes) {
        shuffleWriteBytes += bytes;
    }

    public void addCacheHit() {
        cacheHits++;
    }

    public void addCacheMiss() {
        cacheMisses++;
    }

    @Override
    public long id() {
        return attempt.id();
    }

    @Override
    public StageAttempt stage() {
        return attempt.stage();
    }

    @Override
    public int partition() {
        return partition;
    }

    @Override
    public int attempt() {
        return attempt.number();
    }

    @Override
    public ExecutorInfo executor() {
        return executor.info();
    }

    @Override
    public Locality locality() {
        return attempt.locality();
    }

    @Override
    public boolean speculative() {
        return attempt.speculative();
    }

    @Override
    public long launchMillis() {
        return launchMillis;
    }

    @Override
    public long inputBytes() {
        return inputBytes;
    }

    @Override
    public long shuffleReadBytes() {
        return shuffleReadBytes;
    }

    @Override
    public long shuffleWriteBytes() {
        return shuffleWriteBytes;
    }

    @Override
    public long remoteBytes() {
        return remoteBytes;
    }

    @Override
    public int cacheHits() {
        return cacheHits;
    }

    @Override
    public int cacheMisses() {
        return cacheMisses;
    }
}
