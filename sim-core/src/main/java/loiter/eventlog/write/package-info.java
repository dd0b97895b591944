/** Writes a run as an event log that Spark's History Server opens. */
package loiter.eventlog.write;
