/** Wires a scenario into a world with its schedulers, and runs it. */
package loiter.simulation;
