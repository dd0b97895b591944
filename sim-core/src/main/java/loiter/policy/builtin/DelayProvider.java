package loiter.policy.builtin;

import java.util.Map;
import loiter.conf.SparkConf;
import loiter.policy.Policy;
import loiter.policy.PolicyProvider;

/** Makes {@link Delay} known. */
public final class DelayProvider implements PolicyProvider {
    @Override
    public String name() {
        return "delay";
    }

    @Override
    public String description() {
        return "Spark's own delay scheduling, set by spark.locality.wait";
    }

    @Override
    public Policy create(Map<String, String> parameters, SparkConf spark) {
        return new Delay(spark);
    }
}
