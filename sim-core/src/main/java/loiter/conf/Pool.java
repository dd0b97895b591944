package loiter.conf;

/** A pool of the fair scheduler, as {@code fairscheduler.xml} declares it. */
public record Pool(String name, SchedulingMode mode, int weight, int minShare) {
    public static final String DEFAULT_NAME = "default";
}
