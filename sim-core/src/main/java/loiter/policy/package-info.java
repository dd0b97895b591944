/**
 * The interface through which a scheduling policy sees the cluster and launches tasks. It shows only what a driver
 * could know. Times are milliseconds. Executors, hosts, racks and a set's tasks are each numbered from 0.
 */
package loiter.policy;
