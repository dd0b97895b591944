/** The task scheduler: task sets and their pending lists, pools, rounds of offers, retries, speculation and exclusion. */
package loiter.scheduler.task;
