package loiter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone master and two workers of one core on the loopback address, started from Spark's jars. */
final class StandaloneCluster implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    /** What a Spark distribution lacks, so that the submitted jar has to bring its own. */
    private static final List<String> NOT_SPARKS = List.of(
            "sim-", "fastutil", "snakeyaml-engine", "picocli", "progressbar", "jline", "echarts", "/tools/jackson/");

    private final Path home;
    private final String url;
    private final List<Process> daemons = new ArrayList<>();

    StandaloneCluster(Path home) throws Exception {
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (jar.endsWith(".jar") && NOT_SPARKS.stream().noneMatch(jar::contains)) {
                Files.copy(
                        Path.of(jar),
                        jars.resolve(jar.hashCode() + "-" + Path.of(jar).getFileName()));
            }
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "spark://" + HOST + ":" + port;
        try {
            daemon("master", "master.Master", "--port", "" + port);
            await(() -> log("master").contains("ALIVE"));
            for (String worker : List.of("one", "two")) {
                daemon(worker, "worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", worker, url);
            }
            await(() -> log("master")
                            .lines()
                            .filter(line -> line.contains("Registering worker"))
                            .count()
                    == 2);
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private void daemon(String name, String mainClass, String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of("--host", HOST, "--webui-port", "0"));
        all.addAll(List.of(arguments));
        daemons.add(java(name, home, mainClass, all));
    }

    /** Starts {@code spark-submit} in a folder. Its output goes to the log of that name. */
    Process submit(String name, Path folder, Path jar, List<String> arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of("--master", url, "--executor-memory", "512m"));
        for (String setting : List.of(
                "spark.driver.host=" + HOST,
                "spark.ui.enabled=false",
                "spark.serializer=org.apache.spark.serializer.KryoSerializer")) {
            all.addAll(List.of("--conf", setting));
        }
        all.add(jar.toString());
        all.addAll(arguments);
        Process driver = java(name, folder, "SparkSubmit", all);
        daemons.add(driver);
        return driver;
    }

    private Process java(String name, Path folder, String mainClass, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(QUICK_START, "-Xmx512m", "-Dspark.master.rest.enabled=false"));
        command.addAll(
                List.of("-cp", home.resolve("jars") + File.separator + "*", "org.apache.spark.deploy." + mainClass));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(name + ".log").toFile());
        builder.environment().put("SPARK_HOME", home.toString());
        builder.environment().put("SPARK_SCALA_VERSION", "2.13");
        builder.environment().put("SPARK_LOCAL_IP", HOST);
        builder.environment().put("SPARK_LOCAL_DIRS", home.resolve("scratch").toString());
        return builder.start();
    }

    String log(String name) throws IOException {
        return Files.readString(home.resolve(name + ".log"));
    }

    static void await(Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            assertThat(Instant.now()).as("waiting for the cluster").isBefore(deadline);
            Thread.sleep(20);
        }
    }

    @Override
    public void close() {
        for (Process daemon : daemons) {
            List<ProcessHandle> children = daemon.descendants().toList();
            daemon.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
