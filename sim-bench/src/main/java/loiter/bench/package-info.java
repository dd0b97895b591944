/** JMH benchmarks of Loiter and its peers. {@code sim-bench/run} runs them from the checkout's root. */
package loiter.bench;
