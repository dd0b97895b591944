package loiter.conf;

import java.util.function.Function;

/** A Spark setting that Loiter models: its name, how Spark reads its value, and its default. */
public record Key<T>(String name, Function<String, T> parser, Function<SparkConf, T> fallback) {}
