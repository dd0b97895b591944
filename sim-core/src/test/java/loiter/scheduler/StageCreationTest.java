package loiter.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loiter.event.JobInfo;
import loiter.event.JobOutcome;
import loiter.event.Listener;
import loiter.event.StageInfo;
import loiter.input.Input;
import loiter.simulation.Simulation;
import org.junit.jupiter.api.Test;

class StageCreationTest {
    private static List<StageInfo> stagesOf(String rdds, String last) {
        List<StageInfo> made = new ArrayList<>();
        String yaml = "cluster: {racks: 1, hostsPerRack: 1, cores: 2}\njobs: [{rdd: " + last + "}]\nrdds:\n" + rdds;
        Simulation.run(Input.parse("stages", yaml).scenario(), new Listener() {
            @Override
            public void jobSubmitted(long now, JobInfo job, List<StageInfo> stages) {
                made.addAll(stages);
            }

            @Override
            public void jobEnded(long now, JobInfo job, JobOutcome outcome, String reason) {
                assertThat(outcome).isEqualTo(JobOutcome.SUCCEEDED);
            }
        });
        return made;
    }

    /** G needs F and A, both need H, H needs M and L, and both need N. */
    @Test
    void stagesAreMadeAncestorsFirstAndOnceAcrossDiamonds() {
        List<StageInfo> stages = stagesOf("""
                  N: {partitions: 2}
                  fromN: {shuffle: N, partitions: 2}
                  M: {narrow: fromN}
                  L: {narrow: fromN}
                  H: {shuffle: [M, L], partitions: 2}
                  fromH: {shuffle: H, partitions: 2}
                  F: {narrow: fromH}
                  A: {narrow: fromH}
                  G: {shuffle: [F, A], partitions: 2}
                """, "G");
        List<String> names = stages.stream().map(StageInfo::name).toList();
        assertThat(names)
                .containsExactlyInAnyOrder("N", "M", "L", "H", "F", "A", "G")
                .startsWith("N")
                .endsWith("G");
        assertThat(stages).allSatisfy(stage -> assertThat(stage.parents()).allMatch(parent -> parent < stage.id()));
    }

    @Test
    void lineageMayBeFarDeeperThanAThreadsStack() {
        String chain = IntStream.range(1, 6000)
                .mapToObj(i ->
                        "  r" + i + (i % 2 == 0 ? ": {narrow: r" : ": {partitions: 1, shuffle: r") + (i - 1) + "}\n")
                .collect(Collectors.joining());
        assertThat(stagesOf("  r0: {partitions: 1}\n" + chain, "r5999")).hasSize(3001);
    }

    @Test
    void stackedNarrowDiamondsAreWalkedOnce() {
        String diamonds = IntStream.range(0, 60)
                .mapToObj(i -> "  a#: {narrow: r#, cache: true}\n  b#: {narrow: r#}\n  r@: {narrow: [a#, b#]}\n"
                        .replace("#", "" + i)
                        .replace("@", "" + (i + 1)))
                .collect(Collectors.joining());
        assertThat(stagesOf("  r0: {partitions: 3}\n" + diamonds, "r60").get(0).rdds())
                .hasSize(181);
    }
}
