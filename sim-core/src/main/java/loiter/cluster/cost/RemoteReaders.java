package loiter.cluster.cost;

import java.util.ArrayList;
import java.util.List;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;

/** The workers with a read from elsewhere under way. As a step, it has each check its source after a loss. */
final class RemoteReaders extends Step {
    static final int ABSENT = -1;

    private final Agenda agenda;
    private final List<Worker> workers = new ArrayList<>();

    RemoteReaders(Agenda agenda) {
        this.agenda = agenda;
    }

    void add(Worker worker) {
        worker.placeAmongReaders = workers.size();
        workers.add(worker);
    }

    void remove(Worker worker) {
        int place = worker.placeAmongReaders;
        if (place != ABSENT) {
            Worker last = workers.remove(workers.size() - 1);
            if (last != worker) {
                workers.set(place, last);
                last.placeAmongReaders = place;
            }
            worker.placeAmongReaders = ABSENT;
        }
    }

    /** The check waits for all the losses of the instant, and for the driver to take in those that it hears of. */
    void checkSoon() {
        agenda.schedule(this, agenda.now(), Phase.TRANSFER, 0);
    }

    @Override
    protected void run() {
        List.copyOf(workers).forEach(Worker::checkSource);
    }
}
