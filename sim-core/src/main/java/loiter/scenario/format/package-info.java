/** The scenario format: a class for each section, which declares its fields, reads and checks it, and writes it. */
package loiter.scenario.format;
