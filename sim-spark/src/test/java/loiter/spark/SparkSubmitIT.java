package loiter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar under {@code spark-submit}, on a real cluster. */
class SparkSubmitIT {
    private static final Path JAR = Path.of("target/loiter-spark.jar").toAbsolutePath();
    private static final Path LOCAL_JAR =
            Path.of("../sim-cli/target/loiter.jar").toAbsolutePath();
    private static final String SCENARIO = """
            name: busy
            cluster: {racks: 4, hostsPerRack: 10, cores: 4}
            datasets: {d: {blocks: 3000, hot: {hosts: [r0h0], share: 0.3}, replication: 1}}
            rdds: {scan: {read: d, compute: {uniform: [1s, 3s]}}}
            jobs: [{rdd: scan}]
            model: {slowdown: {RACK_LOCAL: 1.5, ANY: 2}}
            """;

    /** Ends the first executor that uses it, so that the loss always comes in the middle of a task. */
    private static final String FATAL_POLICY = """
            public class Fatal implements loiter.policy.PolicyProvider {
                public String name() { return "fatal"; }

                public String description() { return "Halts one executor"; }

                public loiter.policy.Policy create(loiter.policy.Settings settings) {
                    boolean isExecutor = Thread.currentThread().getName().startsWith("Executor task");
                    if (isExecutor && new java.io.File(java.net.URI.create("%s")).delete()) {
                        Runtime.getRuntime().halt(1);
                    }
                    return round -> {
                        for (var set = round.nextTaskSet(); set != null; set = round.nextTaskSet()) {
                            round.deal(set, loiter.conf.Locality.ANY);
                        }
                    };
                }
            }
            """;

    @TempDir
    static Path home;

    private static StandaloneCluster cluster;

    @TempDir
    Path local;

    @TempDir
    Path remote;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = new StandaloneCluster(home);
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Test
    void aSweepThatLosesAnExecutorWritesTheSameFilesAsALocalOne() throws Exception {
        Files.writeString(remote.resolve("input.yaml"), SCENARIO);
        Files.writeString(local.resolve("input.yaml"), SCENARIO);
        Path fuse = Files.createFile(local.resolve("fuse"));
        String jar = policyJar("Fatal", FATAL_POLICY.formatted(fuse.toUri()));
        List<String> sweep = new ArrayList<>(List.of("sweep", "input.yaml", "--jars", jar, "--set", "policy=fatal"));
        sweep.addAll(List.of("--vary", "cluster.cores=1,2,4,8", "--seeds", "60", "--out", "out"));
        assertThat(cluster.submit("sweep", remote, JAR, sweep).waitFor())
                .as(cluster.log("sweep"))
                .isZero();
        assertThat(fuse).doesNotExist();
        assertThat(cluster.log("sweep")).as("a task's second attempt").containsPattern("Finished task \\d+\\.1 ");
        assertSameFilesAsLocally(sweep);
    }

    @Test
    void tuningFromACompressedLogWritesTheSameFilesAsLocally() throws Exception {
        Path log = Path.of("../scenarios/recorded/app.zstd").toAbsolutePath().normalize();
        List<String> tune = List.of(
                "tune", log.toString(), "--vary", "spark.locality.wait=0,1s,3s", "--seeds", "4", "--out", "out");
        assertThat(cluster.submit("tune", remote, JAR, tune).waitFor())
                .as(cluster.log("tune"))
                .isZero();
        assertSameFilesAsLocally(tune);
    }

    @Test
    void aPolicyInTheUsersJarReachesTheExecutors() throws Exception {
        String page = Files.readString(Path.of("../docs/writing-a-policy.md"));
        String jar = policyJar("Deadline", page.split("```(java)?", 3)[1]);
        String scenario = Path.of("../scenarios/hot-host.yaml").toAbsolutePath().toString();
        List<String> compare =
                List.of("compare", scenario, "--jars", jar, "--policies", "delay,deadline", "--out", "out");
        assertThat(cluster.submit("compare", remote, JAR, compare).waitFor())
                .as(cluster.log("compare"))
                .isZero();
        assertSameFilesAsLocally(compare);
    }

    private String policyJar(String provider, String code) throws IOException {
        Path source = Files.writeString(local.resolve(provider + ".java"), code);
        Path classes = local.resolve("classes");
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve("loiter.policy.PolicyProvider"), provider);
        String jar = local.resolve("policy.jar").toString();
        runTool("javac", "-cp", LOCAL_JAR.toString(), "-d", classes.toString(), source.toString());
        runTool("jar", "cf", jar, "-C", classes.toString(), ".");
        return jar;
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void theJarBringsNoClassThatCouldClashWithSparks() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("loiter/"));
        }
    }

    private void assertSameFilesAsLocally(List<String> arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", LOCAL_JAR.toString()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command)
                .directory(local.toFile())
                .redirectErrorStream(true)
                .redirectOutput(local.resolve("output").toFile())
                .start();
        assertThat(process.waitFor())
                .as(Files.readString(local.resolve("output")))
                .isZero();
        assertThat(remote.resolve("out").toFile().list())
                .contains("runs.csv", "report.html")
                .containsExactlyInAnyOrder(local.resolve("out").toFile().list());
        for (String file : remote.resolve("out").toFile().list()) {
            assertThat(remote.resolve("out").resolve(file))
                    .hasSameBinaryContentAs(local.resolve("out").resolve(file));
        }
    }
}
