/**
 * The seam between an application's driver and its cluster. The driver is a state machine that does not know that it is
 * simulated: it hears through {@link loiter.scheduler.Scheduler} and acts through {@link loiter.scheduler.Backend}.
 */
package loiter.scheduler;
