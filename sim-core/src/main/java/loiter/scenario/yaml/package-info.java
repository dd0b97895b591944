/** YAML text to and from a tree whose nodes remember where they were written. It knows nothing of scenarios. */
package loiter.scenario.yaml;
