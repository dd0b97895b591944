package loiter.engine;

/** Something whose memory a {@link Prefetcher} can fetch without knowing what it is. */
public interface Touchable {
    int DEPTHS = 3;

    /** Reads, and returns any sum of, what it will soon need that lies so many references away. */
    default long touch(int depth) {
        return 0;
    }
}
