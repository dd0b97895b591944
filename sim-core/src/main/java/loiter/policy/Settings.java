package loiter.policy;

import loiter.conf.SparkConf;

/** What a policy is made with. */
public interface Settings {
    /** The user's value for one of the provider's parameters, or else its default. */
    <T> T get(Parameter<T> parameter);

    /** The application's Spark settings. */
    SparkConf spark();
}
