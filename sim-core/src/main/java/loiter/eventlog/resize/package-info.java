/** Gives a recorded application other executors than it had, when its settings ask for them. */
package loiter.eventlog.resize;
