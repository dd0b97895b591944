/** The planner, Spark's DAG scheduler: turns jobs into stages, submits those whose input is there, and redoes lost ones. */
package loiter.scheduler.dag;
