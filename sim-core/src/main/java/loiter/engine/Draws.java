package loiter.engine;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * A stream of random quantities that are read by index, in any order. Each is a function of the seed, the names that
 * led to the stream, and the index, so two runs that differ in one setting still meet the same workload.
 */
public final class Draws {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private final long key;

    private Draws(long key) {
        this.key = key;
    }

    public static Draws seeded(long seed) {
        return new Draws(HashCommon.murmurHash3(seed + GOLDEN_GAMMA));
    }

    /** An independent stream for a purpose or a named entity. */
    public Draws of(String name) {
        long mixed = key;
        for (int i = 0; i < name.length(); i++) {
            mixed = HashCommon.murmurHash3(mixed + GOLDEN_GAMMA + name.charAt(i));
        }
        return new Draws(~mixed);
    }

    /** An independent stream for a numbered entity. */
    public Draws of(long number) {
        return new Draws(HashCommon.murmurHash3(~bits(number)));
    }

    public long bits(long index) {
        return HashCommon.murmurHash3(key + (index + 1) * GOLDEN_GAMMA);
    }

    /** From 0, inclusive, to 1, exclusive. */
    public double uniform(long index) {
        return (bits(index) >>> 11) * 0x1.0p-53;
    }

    /** From 0, inclusive, to {@code bound}, exclusive. */
    public int below(long index, int bound) {
        return (int) (((bits(index) >>> 32) * bound) >>> 32);
    }

    /** Standard normal, by the Box-Muller transform. */
    public double normal(long index) {
        double radius = Math.sqrt(-2 * StrictMath.log(1 - uniform(index)));
        return radius * StrictMath.cos(2 * Math.PI * uniform(~index));
    }
}
