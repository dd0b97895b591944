package loiter.cluster.cost;

import java.util.ArrayList;
import java.util.List;
import loiter.engine.Agenda;
import loiter.engine.Phase;
import loiter.engine.Step;

/** The runners with a read from elsewhere under way. As a step, it has each check its source after a loss. */
final class RemoteReaders extends Step {
    static final int ABSENT = -1;

    private final Agenda agenda;
    private final List<TaskRunner> runners = new ArrayList<>();

    RemoteReaders(Agenda agenda) {
        this.agenda = agenda;
    }

    void add(TaskRunner runner) {
        runner.placeAmongReaders = runners.size();
        runners.add(runner);
    }

    void remove(TaskRunner runner) {
        int place = runner.placeAmongReaders;
        if (place != ABSENT) {
            TaskRunner last = runners.remove(runners.size() - 1);
            if (last != runner) {
                runners.set(place, last);
                last.placeAmongReaders = place;
            }
            runner.placeAmongReaders = ABSENT;
        }
    }

    /** The check waits for all the losses of the instant, and for the driver to take in those that it hears of. */
    void checkSoon() {
        agenda.schedule(this, agenda.now(), Phase.TRANSFER, 0);
    }

    @Override
    protected void run() {
        List.copyOf(runners).forEach(TaskRunner::checkSource);
    }
}
