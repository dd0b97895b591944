package loiter.scenario;

import it.unimi.dsi.fastutil.doubles.DoubleList;
import loiter.engine.Draws;

/** A quantity that may differ between partitions, copies or attempts. */
public sealed interface Distribution {
    Distribution ZERO = new Fixed(0);
    Distribution ONE = new Fixed(1);

    /** The value for one entity. The same stream and index always give the same value. */
    double draw(Draws draws, long index);

    double mean();

    /** The same for all. */
    record Fixed(double value) implements Distribution {
        @Override
        public double draw(Draws draws, long index) {
            return value;
        }

        @Override
        public double mean() {
            return value;
        }
    }

    /** A value for each index, starting again after the last. */
    record Each(DoubleList values) implements Distribution {
        @Override
        public double draw(Draws draws, long index) {
            return values.getDouble(Math.floorMod(index, values.size()));
        }

        @Override
        public double mean() {
            return values.doubleStream().average().orElseThrow();
        }
    }

    /** One of some values, each as likely as another. */
    record Choice(DoubleList values) implements Distribution {
        @Override
        public double draw(Draws draws, long index) {
            return values.getDouble(draws.below(index, values.size()));
        }

        @Override
        public double mean() {
            return values.doubleStream().average().orElseThrow();
        }
    }

    /** Anywhere between two bounds. */
    record Uniform(double low, double high) implements Distribution {
        @Override
        public double draw(Draws draws, long index) {
            return low + (high - low) * draws.uniform(index);
        }

        @Override
        public double mean() {
            return (low + high) / 2;
        }
    }

    /** The gaps between independent arrivals. */
    record Exponential(double mean) implements Distribution {
        @Override
        public double draw(Draws draws, long index) {
            return -mean * StrictMath.log(1 - draws.uniform(index));
        }
    }

    /** Mostly near the median, with a long tail. */
    record LogNormal(double median, double p95) implements Distribution {
        private static final double NORMAL_P95 = 1.6448536269514722;

        @Override
        public double draw(Draws draws, long index) {
            return median * StrictMath.exp(sigma() * draws.normal(index));
        }

        @Override
        public double mean() {
            return median * StrictMath.exp(sigma() * sigma() / 2);
        }

        private double sigma() {
            return StrictMath.log(p95 / median) / NORMAL_P95;
        }
    }
}
