/** What a run tells its listeners. Times are whole milliseconds of virtual time; ids are Spark's, for each application. */
package loiter.event;
