/** Reads what a Spark event log says, in any container, without interpreting it. Times are epoch milliseconds. */
package loiter.eventlog.read;
