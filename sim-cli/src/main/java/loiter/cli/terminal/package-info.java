/** Puts text on standard output and standard error: aligned, coloured where that is wanted, and never as control codes. */
package loiter.cli.terminal;
