/** Finds the policy that a scenario names, and makes it from its parameters. */
package loiter.registry;
