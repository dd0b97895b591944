package loiter.spark.reference;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import loiter.policy.Machines;
import loiter.scheduler.Locations;
import loiter.scheduler.Scheduler;
import org.apache.spark.scheduler.ExecutorResourcesAmounts;
import org.apache.spark.scheduler.WorkerOffer;
import org.apache.spark.storage.BlockManagerId;
import scala.Option;
import scala.collection.immutable.IndexedSeq;

/** The executors in Spark's terms. Executors, hosts and racks are named by their numbers. */
final class SparkFleet {
    private final Machines machines;
    private final BigDecimal taskCpus;
    private final List<Member> members = new ArrayList<>();

    static final class Member {
        final Scheduler.NewExecutor joined;
        final BlockManagerId address;
        int freeSlots;
        boolean isOffered = true;
        boolean isDecommissioned;

        Member(Scheduler.NewExecutor joined) {
            this.joined = joined;
            address = BlockManagerId.apply(name(joined.index()), name(joined.host()), 1, Option.empty());
            freeSlots = joined.slots();
        }
    }

    SparkFleet(Machines machines, double taskCpus) {
        this.machines = machines;
        this.taskCpus = BigDecimal.valueOf(taskCpus);
    }

    static String name(int number) {
        return Integer.toString(number);
    }

    static int number(String name) {
        return Integer.parseInt(name);
    }

    Member add(Scheduler.NewExecutor joined) {
        members.add(new Member(joined));
        return get(joined.index());
    }

    Member get(int executor) {
        return members.get(executor);
    }

    List<Member> all() {
        return members;
    }

    Option<String> rackOf(String host) {
        int rack = machines.rackOf(number(host));
        return Option.apply(rack == Machines.NO_RACK ? null : name(rack));
    }

    /** A place as Spark spells a preference for it. */
    String locationOf(int place) {
        if (!Locations.isExecutor(place)) {
            return name(place);
        }
        BlockManagerId address = get(Locations.executorAt(place)).address;
        return "executor_" + address.host() + "_" + address.executorId();
    }

    IndexedSeq<WorkerOffer> offersOf(List<Member> executors) {
        List<WorkerOffer> offers = new ArrayList<>(executors.size());
        for (Member member : executors) {
            if (member.isOffered) {
                offers.add(new WorkerOffer(
                        member.address.executorId(),
                        member.address.host(),
                        new scala.math.BigDecimal(taskCpus.multiply(BigDecimal.valueOf(member.freeSlots))),
                        Option.empty(),
                        ExecutorResourcesAmounts.empty(),
                        0));
            }
        }
        return Scala.seq(offers);
    }
}
