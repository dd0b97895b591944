/** Writes files whole or not at all, and never over a file that Loiter did not write or that has been edited since. */
package loiter.cli.files;
