package loiter.explain;

/**
 * Where the milliseconds of a step on the critical path went.
 *
 * @param starting launching tasks as its own earlier ones freed the cores
 * @param finishing running its last task
 * @param locality waiting for a better place while cores were free
 * @param queueing waiting for cores that other stages held
 * @param executors waiting for executors to start
 * @param between with no stage of the path to run
 */
public record TimeSpent(
        double starting, double finishing, double locality, double queueing, double executors, double between) {

    static final TimeSpent NONE = idle(0);

    static TimeSpent idle(double millis) {
        return new TimeSpent(0, 0, 0, 0, 0, millis);
    }

    public double total() {
        return starting + finishing + locality + queueing + executors + between;
    }

    TimeSpent plus(TimeSpent other) {
        return new TimeSpent(
                starting + other.starting,
                finishing + other.finishing,
                locality + other.locality,
                queueing + other.queueing,
                executors + other.executors,
                between + other.between);
    }

    /** The same shares of another total. */
    TimeSpent scaledTo(double millis) {
        double factor = total() > 0 ? millis / total() : 0;
        return new TimeSpent(
                factor * starting,
                factor * finishing,
                factor * locality,
                factor * queueing,
                factor * executors,
                factor * between);
    }
}
