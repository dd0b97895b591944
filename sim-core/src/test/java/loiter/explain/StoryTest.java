package loiter.explain;

import static loiter.explain.Explained.resource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.regex.Pattern;
import loiter.explain.Story.Chapter;
import loiter.explain.Story.Line;
import loiter.scenario.InputException;
import loiter.scenario.Scenario;
import loiter.simulation.Simulation;
import org.junit.jupiter.api.Test;

class StoryTest {
    private static List<Chapter> tell(String stage, String yaml, String... settings) {
        Scenario scenario = Explained.input(yaml, settings).scenario();
        Story story = new Story(scenario, stage);
        Simulation.run(scenario, story);
        return story.chapters();
    }

    @Test
    void tellsLevelsRefusalsAndExpiries() {
        assertThat(tell("0", resource("tiny-batch-waits-twice")).get(0).lines())
                .containsExactly(
                        new Line(0, 0, "Submitted. Its levels are NODE_LOCAL (wait 3 s), RACK_LOCAL (wait 3 s), ANY."),
                        new Line(0, 2000, "Launched 1 NODE_LOCAL; refused offers in 5 rounds."),
                        new Line(3000, 3000, "The wait expired, so it allows RACK_LOCAL."),
                        new Line(3000, 5000, "Refused offers in 3 rounds."),
                        new Line(6000, 6000, "The wait expired, so it allows ANY."),
                        new Line(6000, 6000, "Launched 1 ANY."),
                        new Line(6050, 6050, "Completed."));
    }

    @Test
    void aLongStoryIsCondensedAndLosesNoLaunch() {
        List<Line> lines = tell(
                        "scan", resource("busy-executor"), "datasets.d={blocks: 5000, hosts: [h0], replication: 1}")
                .get(0)
                .lines();
        assertThat(lines).hasSizeLessThan(30).map(Line::text).anyMatch(text -> text.contains("reset the wait"));
        int launches = lines.stream()
                .flatMap(line -> Pattern.compile("(\\d[\\d,]*) (NODE_LOCAL|ANY)")
                        .matcher(line.text())
                        .results())
                .mapToInt(match -> Integer.parseInt(match.group(1).replace(",", "")))
                .sum();
        assertThat(launches).isEqualTo(5000);
    }

    @Test
    void aStageWithNoPreferenceHasNothingToWaitFor() {
        assertThat(tell("one", resource("reducers-on-one-executor")).get(0).lines())
                .map(Line::text)
                .containsExactly("Submitted. Its levels are NO_PREF, ANY.", "Launched 1 NO_PREF.", "Completed.");
    }

    @Test
    void ofSeveralStagesThatMatchTheSlowestIsTold() {
        List<Chapter> story =
                tell("short", resource("fair-still-in-order"), "jobs.short.count=3", "jobs.short.every=20s");
        assertThat(story)
                .map(Chapter::title)
                .containsExactly("Stage 1 (short) of job short: 4 tasks in 10.5 s, the slowest of 3 stages that match");
    }

    @Test
    void everyAttemptOfAStageIsTold() {
        List<Chapter> story = tell("0", """
                cluster: {racks: 1, hostsPerRack: 3, cores: 1}
                rdds:
                  maps: {partitions: 3, compute: 1s, size: 1m}
                  sums: {shuffle: maps, partitions: 9, compute: 1s}
                jobs: [{name: sums, rdd: sums}]
                events: [{at: 1500ms, killHost: r0h0}]
                model: {slowdown: {ANY: 1}, overhead: 0ms}
                """);
        assertThat(story).hasSize(2);
        assertThat(story.get(0).title()).isEqualTo("Stage 0 (maps) of job sums: 3 tasks in 1.00 s");
        assertThat(story.get(1).title()).contains("attempt 1", "1 task in");
    }

    @Test
    void anUnknownStageIsRefusedWithThoseThatRan() {
        assertThatThrownBy(() -> tell("7", resource("reducers-on-one-executor")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("stage 0 (one), stage 1 (spread)");
    }
}
