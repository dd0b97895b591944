package loiter.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever the text, the only outcomes are a result that reads back and a clear error. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("loiter.fuzz.rounds", 600);
    private static final Pattern TOKEN = Pattern.compile("[\\w.]+|\\s+|.");
    private static final List<String> ODD = List.of(
            "",
            " ",
            "\n",
            "\t",
            "0",
            "-1",
            "1",
            "1.5",
            "1e999",
            "1e-999",
            "99999999999999999999",
            "NaN",
            "null",
            "~",
            "true",
            "false",
            "*",
            ".",
            "..",
            ",",
            ":",
            "-",
            "/",
            "s",
            "ms",
            "B/s",
            "i",
            "[]",
            "{}",
            "[[]]",
            "[",
            "{",
            "}",
            "'",
            "\"",
            "\\",
            "\\u",
            "#",
            "&a",
            "*a",
            "<<",
            "!!x",
            "?",
            "%",
            "é",
            "😀",
            "\0",
            "\u2028",
            "\u0085",
            "random",
            "x-",
            "spark.",
            "\"\"",
            "\" a\"",
            "\"\\n\"",
            "\"null\"",
            "{a: }",
            "[null]");

    @TempDir
    Path folder;

    private static List<String> tokens(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }

    private static String mutate(String text, SplittableRandom random) {
        List<String> tokens = new ArrayList<>(tokens(text));
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            String other = pick(random.nextBoolean() ? ODD : tokens, random);
            tokens.set(at, random.nextInt(4) == 0 ? tokens.get(at) + other : other);
        }
        return String.join("", tokens);
    }

    /** Tries many texts, of which some must be accepted and some refused. */
    private static void fuzz(Function<SplittableRandom, String> texts, Function<String, Input> reader) {
        int accepted = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            String text = texts.apply(new SplittableRandom(seed));
            try {
                accepted += accepts(text, reader) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + text, e);
            }
        }
        assertThat(accepted).isBetween(1, ROUNDS - 1);
    }

    private static boolean accepts(String text, Function<String, Input> reader) {
        Input input;
        try {
            input = reader.apply(text);
        } catch (InputException e) {
            assertThat(e.problems())
                    .isNotEmpty()
                    .allMatch(problem -> !problem.message().isBlank());
            return false;
        }
        assertThat(input.ineffectiveSettings())
                .allMatch(problem -> !problem.key().isEmpty());
        Samples.assertReadsBack(input);
        return true;
    }

    @Test
    void scenarios() throws IOException {
        List<String> samples = List.of(
                Files.readString(Samples.FOLDER.resolve("everything.yaml")),
                Files.readString(Samples.FOLDER.resolve("typed-anchors.yaml")));
        fuzz(random -> mutate(pick(samples, random), random), Samples::parse);
    }

    @Test
    void settingPaths() {
        Input input = Samples.file("everything");
        List<String> paths = List.of(
                "cluster.hosts.spot.count",
                "cluster.startup.uniform.0",
                "apps.bi.jobs.adhoc.every.exponential",
                "apps.*.spark.speculation",
                "rdds.few.compute.1",
                "rdds.counts.skew.cycle",
                "datasets.logs.hot.hosts",
                "datasets.small.blocks",
                "events.4.failTask.executor",
                "pools.etl.weight",
                "model.slowdown.ANY",
                "policy.maxSkips",
                "trace.rows",
                "spark.task.cpus",
                "cluster.executors",
                "name");
        List<String> steps =
                paths.stream().flatMap(path -> Stream.of(path.split("\\.", -1))).toList();
        fuzz(
                random -> {
                    String path = pick(paths, random);
                    int cut = path.indexOf('.', random.nextInt(path.length()));
                    String key = (cut < 0 ? path : path.substring(0, cut))
                            + (random.nextInt(3) == 0 ? "." + pick(random.nextBoolean() ? steps : ODD, random) : "");
                    return key + "="
                            + pick(
                                    random.nextBoolean() ? ODD : List.of("2", "2s", "[1s]", "{name: a}", "r0h0"),
                                    random);
                },
                text -> Samples.with(input, text));
    }

    @Test
    void durationsSizesAndRates() {
        Input input = Samples.parse(Samples.SMALL);
        List<String> keys = List.of(
                "jobs.scan.at",
                "rdds.lines.compute",
                "rdds.lines.size",
                "cluster.memory",
                "cluster.nic",
                "cluster.price",
                "seed",
                "spark.locality.wait",
                "spark.executor.memory",
                "spark.task.cpus",
                "spark.network.timeout");
        List<String> parts = List.of(
                "0",
                "1",
                "7",
                "999999999",
                ".",
                "e",
                "E-",
                "-",
                "_",
                " ",
                "m",
                "s",
                "g",
                "G",
                "p",
                "i",
                "b",
                "B",
                "/s",
                "ps",
                "d",
                "µ",
                "İ");
        fuzz(
                random -> pick(keys, random) + "=" + random.nextInt(20)
                        + Stream.generate(() -> pick(parts, random))
                                .limit(random.nextInt(5))
                                .collect(Collectors.joining()),
                text -> Samples.with(input, text));
    }

    @Test
    void propertiesFiles() {
        Input input = Samples.parse(Samples.SMALL);
        fuzz(
                random -> mutate(
                        "# comment\nspark.locality.wait 1s\nspark.jars=a,\\\n b\nspark.scheduler.mode: FAIR\n", random),
                text -> input.with(Input.readProperties(write("a.conf", text))));
    }

    @Test
    void allocationFiles() {
        Input input = Samples.parse(Samples.SMALL);
        fuzz(
                random -> mutate(
                        "<?xml version='1.0' encoding='UTF-8'?><a><pool name='p'><weight>2</weight></pool></a>",
                        random),
                text -> Samples.with(input, "spark.scheduler.allocation.file=" + write("pools.xml", text)));
    }

    @Test
    void jobTables() {
        Input input = Samples.parse(Samples.SMALL);
        fuzz(
                random -> mutate("a\t40\t40\t3000\t1500\t7\nb\t50\t10\t0\t0\t0\n", random),
                text -> Samples.with(input, "trace.file=" + write("jobs.tsv", text)));
    }

    private Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
