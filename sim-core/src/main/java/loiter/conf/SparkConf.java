package loiter.conf;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * An application's settings as they were written, over the defaults of a Spark version. A value is parsed each time
 * that it is asked for, so read it once.
 */
public record SparkConf(SparkVersion version, Map<String, String> values) {
    public SparkConf {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public static SparkConf defaults(SparkVersion version) {
        return new SparkConf(version, Map.of());
    }

    public <T> T get(Key<T> key) {
        return key.valueIn(this);
    }

    /** The value as it was written, or the default as Spark would spell it; empty where there is neither. */
    public String spelled(Key<?> key) {
        return key.spelledIn(this);
    }

    /** Whether the key is set under a name that this version reads. */
    public boolean isSet(Key<?> key) {
        return key.textIn(this) != null;
    }

    /** These settings with one more, under the name that this version reads. */
    public SparkConf with(Key<?> key, String value) {
        Map<String, String> changed = new TreeMap<>(values);
        changed.keySet().removeAll(key.names());
        List<String> names = key.namesIn(version);
        changed.put(names.isEmpty() ? key.name() : names.get(0), value);
        return new SparkConf(version, changed);
    }
}
