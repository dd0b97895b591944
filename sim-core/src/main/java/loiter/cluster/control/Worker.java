package loiter.cluster.control;

import java.util.ArrayList;
import java.util.List;
import loiter.scenario.Cluster;

/** A host as its cluster manager sees it. Only {@link Vacancies} changes what it has free. */
final class Worker {
    final int host;
    final Cluster.Host machine;

    /** Its executors, in order of launch. */
    final List<Lease> leases = new ArrayList<>(1);

    int freeCores;
    long freeMemory;
    int executors;

    /** Whether it takes new executors: it has joined, is alive, and has had no notice. */
    boolean isOpen;

    Worker(int host, Cluster.Host machine) {
        this.host = host;
        this.machine = machine;
        freeCores = machine.cores();
        freeMemory = machine.memory();
    }
}
