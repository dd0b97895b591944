/** The policies that come with Loiter. They use only the public interface. */
package loiter.policy.builtin;
