package loiter.spark.reference;

import java.util.Comparator;
import java.util.List;
import javassist.util.proxy.Proxy;
import javassist.util.proxy.ProxyFactory;
import org.apache.spark.scheduler.ExecutorLossReason;
import org.apache.spark.scheduler.PendingTasksByLocality;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.TaskSet;
import org.apache.spark.scheduler.TaskSetManager;
import org.apache.spark.util.collection.OpenHashSet;
import scala.Function1;
import scala.Tuple2;
import scala.collection.mutable.ArrayBuffer;
import scala.collection.mutable.HashMap;

/** Spark's task set manager, with the orders that it leaves to hash tables fixed as Loiter has them. */
@SuppressWarnings("unchecked")
final class PinnedTaskSet extends TaskSetManager {
    /** Java source cannot extend a Scala collection, so the subclass is generated. */
    private static final ProxyFactory SEARCHED_IN_ORDER = new ProxyFactory();

    static {
        SEARCHED_IN_ORDER.setSuperclass(HashMap.class);
        SEARCHED_IN_ORDER.setFilter(method -> method.getName().equals("exists"));
    }

    PinnedTaskSet(TaskSchedulerImpl scheduler, TaskSet tasks, int maxFailures, VirtualTime time, SparkFleet fleet) {
        super(scheduler, tasks, maxFailures, scheduler.healthTrackerOpt(), time);
        PendingTasksByLocality lists = pendingTasks();
        Comparator<String> byNumber = Comparator.comparingInt(SparkFleet::number);
        Scala.list(lists.forRack().values()).forEach(ArrayBuffer::clear);
        for (String host :
                Scala.list(lists.forHost().keys()).stream().sorted(byNumber).toList()) {
            if (fleet.rackOf(host).isDefined()) {
                lists.forRack()
                        .apply(fleet.rackOf(host).get())
                        .addAll(lists.forHost().apply(host));
            }
        }
        searchInOrder(
                "forExecutor",
                Comparator.comparingInt(
                        id -> fleet.get(SparkFleet.number(id)).joined.declared()));
        searchInOrder("forHost", byNumber);
        searchInOrder("forRack", byNumber);
    }

    /** Replaces one map of lists by a copy whose search for a waiting task goes in that order. */
    private void searchInOrder(String field, Comparator<String> order) {
        HashMap<String, Object> copy;
        try {
            copy = (HashMap<String, Object>) SEARCHED_IN_ORDER.create(new Class<?>[0], new Object[0]);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        copy.addAll((HashMap<String, Object>) Scala.read(pendingTasks(), field));
        ((Proxy) copy)
                .setHandler((self, method, original, arguments) -> Scala.list(copy.keys()).stream()
                        .sorted(order)
                        .anyMatch(key ->
                                ((Function1<Object, Boolean>) arguments[0]).apply(new Tuple2<>(key, copy.apply(key)))));
        Scala.write(pendingTasks(), field, copy);
    }

    /** Running attempts by id. */
    @Override
    public boolean checkSpeculatableTasks(long minRuntime) {
        runningTasksSet().sizeHint(PinnedPlanner.ORDERED_BUCKETS);
        return super.checkSpeculatableTasks(minRuntime);
    }

    /** The lost executor's attempts by id. */
    @Override
    public void executorLost(String executor, String host, ExecutorLossReason reason) {
        HashMap<String, OpenHashSet<Object>> attempts =
                (HashMap<String, OpenHashSet<Object>>) Scala.read(this, "executorIdToTaskIds");
        if (attempts.contains(executor)) {
            List<Object> ids = Scala.list(attempts.apply(executor).iterator().toList());
            ids.sort(Comparator.comparing(id -> (Long) id));
            attempts.update(executor, new OpenHashSet<>(Scala.OBJECTS) {
                @Override
                public scala.collection.Iterator<Object> iterator() {
                    return Scala.seq(ids).iterator();
                }
            });
        }
        super.executorLost(executor, host, reason);
    }
}
