/** The {@code loiter} command: reads the arguments, calls the library and shows what it found. */
package loiter.cli;
