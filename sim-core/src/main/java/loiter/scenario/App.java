package loiter.scenario;

import java.util.List;
import loiter.conf.Pool;
import loiter.conf.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * A Spark application: one driver, with executors of its own.
 *
 * @param spark the scenario's settings, overlaid with the application's own
 * @param pools what the allocation file declares, or null if there is no file, which makes the default pool FAIR
 */
public record App(
        String name, long at, SparkConf spark, @Nullable List<Pool> pools, List<Job> jobs) {}
