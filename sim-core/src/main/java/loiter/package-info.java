/** Loiter simulates how Apache Spark schedules work on a cluster. Start at {@link loiter.Loiter}. */
package loiter;
