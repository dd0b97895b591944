package loiter.spark;

import loiter.cli.Main;

/** What {@code spark-submit} starts: the {@code loiter} command, with its runs on the cluster's executors. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] args) {
        int status;
        try (SparkRunner runner = new SparkRunner()) {
            status = Main.execute(args, (threads, jars) -> runner.withJars(jars));
        }
        // YARN takes any exit from a driver in cluster mode for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }
}
