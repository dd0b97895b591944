package loiter.cluster.control;

import java.util.Comparator;
import java.util.NavigableSet;

/** A manager's rule for where executors go. It orders workers as it would try them. */
interface Placement extends Comparator<Worker> {
    /** Launches all that the application wants and the workers with room, which are in this order, allow. */
    void place(Tenant tenant, NavigableSet<Worker> withRoom, Manager manager);
}
