/** Opens what a user brings, a scenario file or an event log, and applies settings to it. */
package loiter.input;
