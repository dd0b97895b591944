/** Writes {@code report.html}: one page that holds its data, its script and its chart library. */
package loiter.report;
