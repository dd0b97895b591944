package loiter.conf;

import java.util.Map;

/** An application's settings as they were written, over the defaults of a Spark version. */
public record SparkConf(SparkVersion version, Map<String, String> values) {
    public <T> T get(Key<T> key) {
        String value = values.get(key.name());
        return value == null ? key.fallback().apply(this) : key.parser().apply(value);
    }

    public boolean isSet(Key<?> key) {
        return values.containsKey(key.name());
    }
}
