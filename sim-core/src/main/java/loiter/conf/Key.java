package loiter.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Spark setting that Loiter models: its names and its default in each version, and how Spark reads its value. */
public final class Key<T> {
    private static final SparkVersion FIRST = new SparkVersion(0, 0);
    private static final SparkVersion NEVER = new SparkVersion(Integer.MAX_VALUE, 0);

    /** The current name first, which wins where two are set. */
    private final List<Name> names;

    private final Syntax<T> syntax;
    private final Default<T> fallback;

    private record Name(String text, SparkVersion from, SparkVersion until) {
        boolean isKnownTo(SparkVersion version) {
            return version.isAtLeast(from.major(), from.minor()) && !version.isAtLeast(until.major(), until.minor());
        }
    }

    private interface Default<T> {
        T in(SparkConf conf);
    }

    private Key(List<Name> names, Syntax<T> syntax, Default<T> fallback) {
        this.names = names;
        this.syntax = syntax;
        this.fallback = fallback;
    }

    static <T> Key<T> of(String name, Syntax<T> syntax, T value) {
        return new Key<>(List.of(new Name(name, FIRST, NEVER)), syntax, conf -> value);
    }

    static <T> Key<Optional<T>> optional(String name, Syntax<T> syntax) {
        return of(name, new Syntax.Maybe<>(syntax), Optional.empty());
    }

    /** A key of the same kind that has this one's value unless it is set itself. */
    Key<T> follower(String name) {
        return follower(name, syntax);
    }

    Key<T> follower(String name, Syntax<T> ownSyntax) {
        return new Key<>(List.of(new Name(name, FIRST, NEVER)), ownSyntax, this::valueIn);
    }

    /** Earlier versions do not know the current name. */
    Key<T> since(int major, int minor) {
        List<Name> dated = new ArrayList<>(names);
        dated.set(0, new Name(name(), new SparkVersion(major, minor), NEVER));
        return new Key<>(dated, syntax, fallback);
    }

    /** Earlier versions have another default. */
    Key<T> before(int major, int minor, T value) {
        return new Key<>(names, syntax, conf -> conf.version().isAtLeast(major, minor) ? fallback.in(conf) : value);
    }

    Key<T> formerly(String oldName) {
        return formerly(oldName, NEVER);
    }

    Key<T> formerly(String oldName, SparkVersion droppedIn) {
        List<Name> all = new ArrayList<>(names);
        all.add(new Name(oldName, FIRST, droppedIn));
        return new Key<>(all, syntax, fallback);
    }

    /** The current name, with {@code spark.} in front. */
    public String name() {
        return names.get(0).text();
    }

    /** Every name that any version has for this key. */
    public List<String> names() {
        List<String> all = new ArrayList<>();
        for (Name name : names) {
            all.add(name.text());
        }
        return all;
    }

    /** The names that one version reads. */
    public List<String> namesIn(SparkVersion version) {
        List<String> known = new ArrayList<>();
        for (Name name : names) {
            if (name.isKnownTo(version)) {
                known.add(name.text());
            }
        }
        return known;
    }

    /**
     * Reads a value as Spark does.
     *
     * @throws InvalidValueException if Spark would refuse it
     */
    public T parse(String text, SparkVersion version) {
        return syntax.parse(text.strip(), version);
    }

    /** Text that Spark reads as the value. */
    public String spell(T value) {
        return syntax.spell(value);
    }

    T valueIn(SparkConf conf) {
        String text = textIn(conf);
        return text == null ? fallback.in(conf) : parse(text, conf.version());
    }

    String spelledIn(SparkConf conf) {
        String text = textIn(conf);
        return text == null ? spell(fallback.in(conf)) : text;
    }

    @Nullable
    String textIn(SparkConf conf) {
        for (Name name : names) {
            String text = conf.values().get(name.text());
            if (text != null && name.isKnownTo(conf.version())) {
                return text;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return name();
    }
}
