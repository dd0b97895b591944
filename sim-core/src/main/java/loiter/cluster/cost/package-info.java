/** What an attempt costs: by a factor for its locality level, or by moving its bytes through disks and links. */
package loiter.cluster.cost;
