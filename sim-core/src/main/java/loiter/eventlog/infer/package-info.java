/**
 * Turns what an event log says into a scenario, by inferring what it does not say: where the data was, why each task
 * took as long as it did, and which job waited for which. Times are milliseconds until they enter the scenario.
 */
package loiter.eventlog.infer;
