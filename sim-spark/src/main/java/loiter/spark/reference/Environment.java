package loiter.spark.reference;

import java.util.Map;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.resource.ResourceProfile$;
import org.apache.spark.resource.ResourceProfileManager;
import scala.Tuple2;
import scala.collection.mutable.Clearable;

/** A local context that never runs a job. Spark's scheduler classes cannot be made without one. */
public final class Environment implements AutoCloseable {
    private final SparkConf base = new SparkConf(false)
            .setMaster("local[1]")
            .setAppName("reference scheduler")
            .set("spark.ui.enabled", "false")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.driver.bindAddress", "127.0.0.1")
            .set("spark.cleaner.referenceTracking", "false")
            .set("spark.shuffle.mapOutput.dispatcher.numThreads", "1");

    private final SparkContext context;

    public Environment() {
        Configurator.setRootLevel(Level.OFF);
        context = new SparkContext(base);
        context.setLogLevel("OFF");
        context.listenerBus().stop();
    }

    /** The context, as if it had been started with these settings. */
    SparkContext with(Map<String, String> settings) {
        SparkConf conf = context.conf();
        for (Tuple2<String, String> setting : conf.getAll()) {
            if (!setting._1().startsWith("spark.app.") && !setting._1().equals("spark.executor.id")) {
                conf.remove(setting._1());
            }
        }
        for (Tuple2<String, String> setting : base.getAll()) {
            conf.set(setting._1(), setting._2());
        }
        settings.forEach(conf::set);
        ResourceProfile$.MODULE$.clearDefaultProfile();
        Scala.write(context, "_resourceProfileManager", new ResourceProfileManager(conf, context.listenerBus()));
        boolean hasShuffleService = conf.getBoolean("spark.shuffle.service.enabled", false);
        Scala.write(context.env().blockManager(), "externalShuffleServiceEnabled", hasShuffleService);
        ((Clearable) Scala.read(context, "persistentRdds")).clear();
        ((Clearable) Scala.read(context.env().outputCommitCoordinator(), "stageStates")).clear();
        return context;
    }

    @Override
    public void close() {
        context.stop();
    }
}
