/** Joins the planner and the task scheduler into one driver. */
package loiter.scheduler.driver;
