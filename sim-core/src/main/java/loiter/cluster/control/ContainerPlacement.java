package loiter.cluster.control;

import java.util.List;
import java.util.NavigableSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** YARN and Kubernetes: one executor at a time, on a host that the application hints at, or else the least crowded. */
final class ContainerPlacement implements Placement {
    private final List<Worker> workers;

    ContainerPlacement(List<Worker> workers) {
        this.workers = workers;
    }

    @Override
    public int compare(Worker one, Worker other) {
        return one.executors != other.executors ? one.executors - other.executors : one.host - other.host;
    }

    @Override
    public void place(Tenant tenant, NavigableSet<Worker> withRoom, Manager manager) {
        IntPredicate hasRoom = host -> withRoom.contains(workers.get(host)) && tenant.accepts(workers.get(host));
        while (tenant.wantsMore()) {
            Worker first = firstAccepted(tenant, withRoom);
            if (first == null) {
                return;
            }
            int hinted = tenant.hints.take(hasRoom);
            Worker worker = hinted < 0 ? first : workers.get(hinted);
            int cores = tenant.sizing.cores();
            manager.launch(tenant, worker, cores == Sizing.ANY ? worker.freeCores : cores);
        }
    }

    private static @Nullable Worker firstAccepted(Tenant tenant, NavigableSet<Worker> withRoom) {
        for (Worker worker : withRoom) {
            if (tenant.accepts(worker)) {
                return worker;
            }
        }
        return null;
    }
}
