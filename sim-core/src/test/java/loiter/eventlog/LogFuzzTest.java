package loiter.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import loiter.input.Input;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a log, it gives a scenario that runs, or a clear error. */
class LogFuzzTest {
    private static final int ROUNDS = Integer.getInteger("loiter.fuzz", 250);
    private static final Pattern VALUE = Pattern.compile("(?<=[:\\[,])(\\d+|true|false|\"[^\"]*\"(?!:)|\\[[\\d,]*])");
    private static final List<String> VALUES = List.of(
            "0",
            "1",
            "2",
            "3",
            "7",
            "-1",
            "999",
            "1798877000000",
            "9000000000000",
            "99999999999999999999",
            "1.5",
            "null",
            "true",
            "\"\"",
            "\"1\"",
            "\"ANY\"",
            "\"RACK_LOCAL\"",
            "\"NODE_LOCAL\"",
            "\"TaskKilled\"",
            "\"FetchFailed\"",
            "\"yarn\"",
            "\"local\"",
            "[]",
            "[0,1,2,3]",
            "{}");

    @TempDir
    Path folder;

    @Test
    void damagedEvents() throws IOException {
        // Most of a log is never read, so the damage would seldom land on anything that matters.
        List<List<String>> logs = new ArrayList<>();
        for (String name : List.of("formats/app.zstd", "formats/killed-executor.zstd")) {
            logs.add(Logs.text(name)
                    .replaceAll("\"Accumulables\":\\[[^\\]]*]", "\"Accumulables\":[]")
                    .replaceAll("\"(Task Executor Metrics|Push Based Shuffle)\":\\{[^}]*}", "\"x\":0")
                    .lines()
                    .toList());
        }
        int results = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            List<String> lines = new ArrayList<>(logs.get(seed % 8 == 0 ? 1 : 0));
            for (int i = random.nextInt(1, 40); i > 0; i--) {
                damage(lines, random);
            }
            results += opensOrIsRefused(Logs.save(folder.resolve("app"), String.join("\n", lines)), seed) ? 1 : 0;
        }
        assertThat(results).isGreaterThan(ROUNDS * 3 / 4);
    }

    private static void damage(List<String> lines, SplittableRandom random) {
        int at = random.nextInt(lines.size());
        String line = lines.get(at);
        List<MatchResult> values = VALUE.matcher(line).results().toList();
        switch (values.isEmpty() ? 0 : random.nextInt(20)) {
            case 0 -> lines.set(at, "");
            case 1 -> lines.add(random.nextInt(lines.size()), line);
            case 2 -> Collections.swap(lines, at, random.nextInt(lines.size()));
            case 3 -> lines.set(at, line.substring(0, random.nextInt(line.length())));
            default -> {
                MatchResult old =
                        values.get(random.nextInt(random.nextBoolean() ? values.size() : Math.min(14, values.size())));
                String value = VALUES.get(random.nextInt(VALUES.size()));
                lines.set(at, line.substring(0, old.start()) + value + line.substring(old.end()));
            }
        }
    }

    @Test
    void damagedBytes() throws IOException {
        int results = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String name = "app." + List.of("zstd", "lz4", "lzf", "snappy").get(seed % 4);
            byte[] bytes = Files.readAllBytes(Logs.resource("formats/" + name));
            for (int i = random.nextInt(1, 4); i > 0; i--) {
                bytes[random.nextInt(random.nextBoolean() ? bytes.length : 64)] = (byte) random.nextInt();
            }
            results += opensOrIsRefused(Files.write(folder.resolve(name), bytes), seed) ? 1 : 0;
        }
        assertThat(results).isBetween(1, ROUNDS - 1);
    }

    private static boolean opensOrIsRefused(Path file, int seed) {
        try {
            Input input = Input.open(file);
            assertThat(input.warnings()).as("seed %d", seed).hasSizeLessThanOrEqualTo(1);
            assertThat(Logs.run(Input.parse("app.yaml", input.toYaml()))).isEqualTo(Logs.run(input));
            Logs.run(input, "spark.executor.instances=3");
            return true;
        } catch (InputException e) {
            assertThat(e.getMessage()).as("seed %d", seed).startsWith(file.toString());
            return false;
        } catch (RuntimeException e) {
            throw new AssertionError("seed " + seed, e);
        }
    }
}
