/** Turns a run's events into figures and result files, and figures into words. */
package loiter.metrics;
