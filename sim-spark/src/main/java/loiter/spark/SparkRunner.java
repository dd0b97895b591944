package loiter.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import loiter.experiment.Run;
import loiter.experiment.Runner;
import loiter.metrics.Summary;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.serializer.JavaSerializer;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;
import scala.runtime.AbstractFunction2;
import scala.runtime.BoxedUnit;

/**
 * Does runs in Spark tasks. A run is a pure function, so Spark may repeat the ones that it loses. The context starts with
 * the first runs, after the input has been checked.
 */
final class SparkRunner implements Runner, AutoCloseable {
    /** Enough tasks to keep slow ones from holding up the end, and to report progress as it is made. */
    private static final int MIN_TASKS = 200;

    private static final int TASKS_PER_CORE = 4;

    private List<Path> jars = List.of();
    private @Nullable JavaSparkContext context;

    /** The jars hold policies, which the executors need too. */
    Runner withJars(List<Path> policyJars) {
        jars = policyJars;
        return this;
    }

    @Override
    public void run(List<Run> runs, ObjIntConsumer<Summary> finished) {
        Collector collector = new Collector(finished);
        try {
            JavaSparkContext spark = context();
            int tasks = Math.min(runs.size(), Math.max(MIN_TASKS, TASKS_PER_CORE * spark.defaultParallelism()));
            JavaRDD<Integer> indexes =
                    spark.parallelize(IntStream.range(0, runs.size()).boxed().toList(), tasks);
            Simulator simulator = new Simulator(spark.broadcast(new ArrayList<>(runs)));
            spark.sc().runJob(indexes.rdd(), simulator, collector, ClassTag$.MODULE$.apply(Batch.class));
        } catch (Exception e) { // Spark throws checked exceptions that it does not declare
            if (collector.failure != null) {
                throw collector.failure;
            }
            throw new UncheckedIOException(
                    "Spark could not do the runs",
                    new IOException(
                            ExceptionUtils.getMessage(e).lines().findFirst().orElse("")));
        }
    }

    private JavaSparkContext context() {
        if (context == null) {
            context = new JavaSparkContext(new SparkConf()
                    .setIfMissing("spark.app.name", "Loiter")
                    .set("spark.serializer", JavaSerializer.class.getName()));
            for (Path jar : jars) {
                context.addJar(jar.toAbsolutePath().toUri().toString());
            }
        }
        return context;
    }

    @Override
    public void close() {
        if (context != null) {
            context.close();
        }
    }

    /** One task's summaries by the index of their run. A run that throws would only throw again, so it is not retried. */
    private record Batch(
            TreeMap<Integer, Summary> summaries, @Nullable RuntimeException failure) implements Serializable {}

    /** Runs on an executor. */
    private static final class Simulator extends AbstractFunction1<scala.collection.Iterator<Integer>, Batch>
            implements Serializable {
        private static final long serialVersionUID = 1;

        private final Broadcast<List<Run>> runs;

        Simulator(Broadcast<List<Run>> runs) {
            this.runs = runs;
        }

        @Override
        public Batch apply(scala.collection.Iterator<Integer> indexes) {
            TreeMap<Integer, Summary> summaries = new TreeMap<>();
            List<Run> all = runs.value();
            try {
                while (indexes.hasNext()) {
                    int index = indexes.next();
                    summaries.put(index, all.get(index).simulate());
                }
                return new Batch(summaries, null);
            } catch (RuntimeException e) {
                return new Batch(summaries, e);
            }
        }
    }

    /** Runs on the driver, for one task at a time. Throwing ends the job. */
    private static final class Collector extends AbstractFunction2<Object, Batch, BoxedUnit> {
        private final ObjIntConsumer<Summary> finished;

        volatile @Nullable RuntimeException failure;

        Collector(ObjIntConsumer<Summary> finished) {
            this.finished = finished;
        }

        @Override
        public BoxedUnit apply(Object task, Batch batch) {
            try {
                batch.summaries().forEach((index, summary) -> finished.accept(summary, index));
                if (batch.failure() != null) {
                    throw batch.failure();
                }
                return BoxedUnit.UNIT;
            } catch (RuntimeException e) {
                failure = e;
                throw e;
            }
        }
    }
}
