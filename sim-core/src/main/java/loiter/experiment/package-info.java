/** Runs inputs under several settings and seeds, and says what the differences mean. */
package loiter.experiment;
