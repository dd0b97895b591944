/** What runs the cluster from outside the drivers: placing executors, growing and shrinking, and faults. */
package loiter.cluster.control;
