/** Spark event logs, in and out. The packages below read, interpret, resize and write them. */
package loiter.eventlog;
