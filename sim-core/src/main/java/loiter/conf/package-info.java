/** Spark's vocabulary: its settings with their spellings and defaults, locality levels, pools and storage levels. */
package loiter.conf;
