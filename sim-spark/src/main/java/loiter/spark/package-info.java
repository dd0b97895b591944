/** Spreads the runs of a sweep, a comparison or a tuning over a Spark cluster. */
package loiter.spark;
