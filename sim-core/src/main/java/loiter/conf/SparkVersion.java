package loiter.conf;

/** A Spark release, which decides defaults and a few rules. */
public record SparkVersion(int major, int minor) {
    public static final SparkVersion LATEST = new SparkVersion(4, 3);

    public boolean isAtLeast(int otherMajor, int otherMinor) {
        return major != otherMajor ? major > otherMajor : minor >= otherMinor;
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
