/**
 * What to simulate, as immutable records that have been checked and have their defaults filled in. Times are
 * nanoseconds, sizes are bytes and rates are bytes a second.
 */
package loiter.scenario;
