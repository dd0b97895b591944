/** Says why a run took as long as it did and left its executors idle, and what to try instead. */
package loiter.explain;
