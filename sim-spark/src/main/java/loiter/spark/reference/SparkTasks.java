package loiter.spark.reference;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import loiter.scheduler.Backend;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.HealthTracker;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskResultGetter;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.TaskSet;
import org.apache.spark.scheduler.TaskSetManager;
import org.apache.spark.scheduler.WorkerOffer;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Spark's task scheduler with no threads of its own: results are handed to it, and its requests are noted. */
final class SparkTasks extends TaskSchedulerImpl {
    private final SparkFleet fleet;
    private final VirtualTime time;
    private final boolean isPinned;
    private final Option<HealthTracker> health;
    private final Consumer<TaskSet> onNewSet;
    private boolean wantsRevive;

    SparkTasks(SparkContext context, SparkFleet fleet, VirtualTime time, boolean isPinned, Consumer<TaskSet> onNewSet) {
        super(context, context.conf().getInt("spark.task.maxFailures", 4), false, time);
        this.fleet = fleet;
        this.time = time;
        this.isPinned = isPinned;
        this.onNewSet = onNewSet;
        health = HealthTracker.isExcludeOnFailureEnabled(context.conf())
                ? Option.apply(new HealthTracker(context.listenerBus(), context.conf(), Option.empty(), time))
                : Option.empty();
        Scala.write(this, "abortTimer", time.timer(Backend.Alarm.ABORT_UNSCHEDULABLE_SET));
        taskResultGetter().stop();
        taskResultGetter_$eq(new TaskResultGetter(context.env(), this) {
            @Override
            public void enqueueSuccessfulTask(TaskSetManager set, long task, ByteBuffer result) {
                // The result comes later, when the simulated cluster reports it.
            }

            @Override
            public void enqueuePartitionCompletionNotification(int stage, int partition) {
                handlePartitionCompleted(stage, partition);
            }
        });
    }

    /** Builds the pools, from an allocation file if any are declared. */
    void start(@Nullable List<loiter.conf.Pool> pools, LongConsumer kill) {
        SchedulerBackend backend = (SchedulerBackend) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SchedulerBackend.class}, (self, method, arguments) -> {
                    switch (method.getName()) {
                        case "reviveOffers" -> wantsRevive = true;
                        case "killTask" -> kill.accept((Long) arguments[0]);
                        default -> throw new UnsupportedOperationException(method.getName());
                    }
                    return null;
                });
        if (pools == null) {
            initialize(backend);
            return;
        }
        String xml = pools.stream()
                .map(pool -> "<pool name=\"" + pool.name() + "\"><schedulingMode>" + pool.mode()
                        + "</schedulingMode><weight>" + pool.weight() + "</weight><minShare>" + pool.minShare()
                        + "</minShare></pool>")
                .collect(Collectors.joining("", "<allocations>", "</allocations>"));
        try {
            Path file = Files.writeString(Files.createTempFile("fairscheduler", ".xml"), xml);
            conf().set("spark.scheduler.allocation.file", file.toUri().toString());
            initialize(backend);
            Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether Spark has asked for a round over all executors since the last call. */
    boolean takeReviveRequest() {
        boolean wanted = wantsRevive;
        wantsRevive = false;
        return wanted;
    }

    @Override
    public TaskSetManager createTaskSetManager(TaskSet set, int maxFailures) {
        onNewSet.accept(set);
        TaskSetManager manager = isPinned
                ? new PinnedTaskSet(this, set, maxFailures, time, fleet)
                : super.createTaskSetManager(set, maxFailures);
        Scala.write(manager, "ser", new Unserialized());
        return manager;
    }

    @Override
    public IndexedSeq<WorkerOffer> shuffleOffers(IndexedSeq<WorkerOffer> offers) {
        return isPinned ? offers : super.shuffleOffers(offers);
    }

    @Override
    public Seq<Option<String>> getRacksForHosts(Seq<String> hosts) {
        return Scala.seq(Scala.list(hosts).stream().map(fleet::rackOf).toList());
    }

    @Override
    public Option<HealthTracker> healthTrackerOpt() {
        return health;
    }
}
