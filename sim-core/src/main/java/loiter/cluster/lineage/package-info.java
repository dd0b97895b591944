/** The RDDs of a run, with their drawn sizes, times and replicas. Each is worked out from the seed when it is asked for. */
package loiter.cluster.lineage;
