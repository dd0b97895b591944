/** Virtual time, the order of events, and seeded random quantities. Knows nothing of clusters or Spark. */
package loiter.engine;
