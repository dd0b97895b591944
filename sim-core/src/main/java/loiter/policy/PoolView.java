package loiter.policy;

import loiter.conf.Pool;

/** A scheduler pool. All its task sets return the same object. Under FIFO there is only one. */
public interface PoolView {
    /** Its name, mode, weight and minimum share. */
    Pool settings();

    /** By Spark's rule of fair sharing, the pool with the lowest rank is due the next slot. Each launch changes it. */
    long rank();
}
