/** The simulated world around the scheduler: machines, executors and the attempts that run on them. */
package loiter.cluster;
