package loiter.policy.builtin;

import loiter.conf.Locality;

/**
 * Learns how much longer a task takes away from its data: a share of its local time, a further share outside the rack,
 * and a multiple of the delay that {@link Links} expects. The three come from a least-squares fit, which starts from a
 * guess and never goes below zero.
 */
final class RemoteCost {
    private static final int TERMS = 3;
    private static final int LINK_TERM = 2;

    /** Cautious, since a remote task cannot be called back. The first few that finish outweigh it. */
    private static final double[] BLIND_GUESS = {2, 0.5, 1};

    /** Where the links' rates are known, they are first taken to be the whole cost. */
    private static final double[] GUESS_FROM_LINKS = {0, 0, 1};

    private static final double WEIGHT_OF_GUESS = 0.1;
    private static final double MEMORY = 5000;
    private static final double OVERRUN = 1.5;

    /** After so many sets without a remote launch one is tried, or a cost that was set too high would stay so. */
    private static final int SETS_BEFORE_TRIAL = 50;

    /** A queue of this share of a task's time keeps a link busy until the next review. */
    private static final double USEFUL_QUEUE = 0.05;

    private static final int SWEEPS = 8;

    private final double[] factors = BLIND_GUESS.clone();
    private double[] guess = BLIND_GUESS;

    // The normal equations: a row for each term, with its right-hand side last.
    private final double[][] finished = new double[TERMS][TERMS + 1];
    private final double[][] overdue = new double[TERMS][TERMS + 1];
    private double samples;
    private double longestDelay;
    private int setsSinceLaunch;

    double extraMillis(double localMillis, Locality level, double linkDelay) {
        return localMillis * (factors[0] + (level == Locality.ANY ? factors[1] : 0)) + factors[LINK_TERM] * linkDelay;
    }

    /** The extra time to decide by. For a trial, it is only that of the links. */
    double toWeigh(double localMillis, Locality level, double linkDelay) {
        return extraMillis(setsSinceLaunch > SETS_BEFORE_TRIAL ? 0 : localMillis, level, linkDelay);
    }

    /**
     * Whether the links are what makes remote tasks slow, and have enough to do. One more read would then only slow the
     * others, some of them more urgent, and it loses nothing by waiting in the driver.
     */
    boolean wouldOnlyQueue(double localMillis, Locality level, double queue) {
        double useful = USEFUL_QUEUE * localMillis + extraMillis(localMillis, level, 0);
        // Links that seem to cost nothing are trusted only a few times as far as they have been tried.
        return factors[LINK_TERM] > 0.5 ? factors[LINK_TERM] * queue > useful : queue > useful + 3 * longestDelay;
    }

    void trustLinks() {
        guess = GUESS_FROM_LINKS;
        fit();
    }

    void noteSet() {
        setsSinceLaunch++;
    }

    void noteLaunch() {
        setsSinceLaunch = 0;
    }

    void addFinished(double millis, double localMillis, Locality level, double linkDelay) {
        if (++samples > MEMORY) {
            scale(finished, 1 - 1 / MEMORY);
        }
        longestDelay = Math.max(longestDelay, linkDelay);
        add(finished, millis, localMillis, level, linkDelay);
        fit();
    }

    /** Counts from the next {@link #fit} until {@link #forgetOverdue}. */
    void addRunning(double age, double localMillis, Locality level, double linkDelay) {
        if (age > localMillis + extraMillis(localMillis, level, linkDelay)) {
            add(overdue, OVERRUN * age, localMillis, level, linkDelay);
        }
    }

    void forgetOverdue() {
        scale(overdue, 0);
        fit();
    }

    /** Errors are relative, so that long tasks do not drown out short ones. */
    private static void add(double[][] sums, double millis, double localMillis, Locality level, double linkDelay) {
        double[] row = {localMillis, level == Locality.ANY ? localMillis : 0, linkDelay, millis - localMillis};
        double weight = 1 / ((localMillis + linkDelay) * (localMillis + linkDelay));
        for (int i = 0; i < TERMS; i++) {
            for (int j = 0; j <= TERMS; j++) {
                sums[i][j] += weight * row[i] * row[j];
            }
        }
    }

    /** Coordinate descent from the last fit. */
    void fit() {
        for (int step = 0; step < SWEEPS * TERMS; step++) {
            int i = step % TERMS;
            double unexplained = WEIGHT_OF_GUESS * guess[i] + finished[i][TERMS] + overdue[i][TERMS];
            for (int j = 0; j < TERMS; j++) {
                unexplained -= j == i ? 0 : (finished[i][j] + overdue[i][j]) * factors[j];
            }
            factors[i] = Math.max(0, unexplained / (WEIGHT_OF_GUESS + finished[i][i] + overdue[i][i]));
        }
    }

    private static void scale(double[][] sums, double factor) {
        for (double[] row : sums) {
            for (int j = 0; j < row.length; j++) {
                row[j] *= factor;
            }
        }
    }
}
