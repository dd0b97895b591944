/** The data that executors keep: cached partitions and shuffle files. */
package loiter.cluster.storage;
