package loiter.cluster.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The workers that have room for an executor of each size, kept in the order in which the manager tries them. */
final class Vacancies {
    private final List<Worker> workers;
    private final Comparator<Worker> order;
    private final List<Index> indexes = new ArrayList<>();

    private record Index(Sizing sizing, NavigableSet<Worker> workers) {
        void offer(Worker worker) {
            if (fits(worker)) {
                workers.add(worker);
            }
        }

        boolean fits(Worker worker) {
            return worker.isOpen && sizing.fitsIn(worker.freeCores, worker.freeMemory);
        }
    }

    Vacancies(List<Worker> workers, Comparator<Worker> order) {
        this.workers = workers;
        this.order = order;
    }

    /** A live view, which the caller must not change. */
    NavigableSet<Worker> withRoomFor(Sizing sizing) {
        for (Index index : indexes) {
            if (index.sizing().leastCores() == sizing.leastCores()
                    && index.sizing().memory() == sizing.memory()) {
                return index.workers();
            }
        }
        Index index = new Index(sizing, new TreeSet<>(order));
        for (Worker worker : workers) {
            index.offer(worker);
        }
        indexes.add(index);
        return index.workers();
    }

    void setOpen(Worker worker, boolean isOpen) {
        unlist(worker);
        worker.isOpen = isOpen;
        list(worker);
    }

    void take(Lease lease) {
        change(lease, 1);
    }

    void giveBack(Lease lease) {
        change(lease, -1);
    }

    private void change(Lease lease, int sign) {
        Worker worker = lease.worker;
        unlist(worker);
        worker.executors += sign;
        worker.freeCores -= sign * lease.cores;
        worker.freeMemory -= sign * lease.memory;
        list(worker);
    }

    private void unlist(Worker worker) {
        for (Index index : indexes) {
            if (index.fits(worker)) {
                index.workers().remove(worker);
            }
        }
    }

    private void list(Worker worker) {
        for (Index index : indexes) {
            index.offer(worker);
        }
    }
}
