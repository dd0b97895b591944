/**
 * Apache Spark's own scheduler behind Loiter's {@link loiter.scheduler.Scheduler} interface, so that it can drive the same
 * simulated cluster. The conformance tests and the benchmarks compare Loiter with it. It reaches into private fields, so
 * it is tied to one version of Spark, and only one may run at a time in a JVM.
 */
package loiter.spark.reference;
