package loiter.cluster.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loiter.engine.Draws;
import loiter.input.Input;
import loiter.scheduler.Locations;
import org.junit.jupiter.api.Test;

class HdfsPlacementTest {
    private static final int BLOCKS = 6000;
    private static final int PER_RACK = 5;

    /** Hosts are numbered rack by rack. */
    private static List<IntArrayList> blocks(int racks, String dataset) {
        String yaml = "cluster: {racks: " + racks + ", hostsPerRack: " + PER_RACK + ", cores: 1}\n"
                + "datasets: {d: {blocks: " + BLOCKS + ", " + dataset + "}}\nrdds: {r: {read: d}}\njobs: [{rdd: r}]";
        Locations hosts = new Catalogue(Input.parse("blocks", yaml).scenario(), Draws.seeded(1))
                .dataset("d")
                .hosts();
        List<IntArrayList> blocks = new ArrayList<>();
        for (int block = 0; block < BLOCKS; block++) {
            blocks.add(new IntArrayList());
            hosts.addTo(block, blocks.get(block));
        }
        return blocks;
    }

    @Test
    void theSecondReplicaIsInAnotherRackAndTheThirdBesideIt() {
        assertThat(blocks(4, "replication: 3")).allSatisfy(hosts -> {
            assertThat(hosts.getInt(1) / PER_RACK)
                    .isNotEqualTo(hosts.getInt(0) / PER_RACK)
                    .isEqualTo(hosts.getInt(2) / PER_RACK);
            assertThat(hosts.getInt(2)).isNotEqualTo(hosts.getInt(1));
        });
    }

    @Test
    void noHostHoldsTwoReplicasOfABlockAndAllHoldAboutTheSame() {
        for (int racks = 1; racks <= 3; racks++) {
            for (int replication : new int[] {1, 2, 3, 5}) {
                int[] held = new int[racks * PER_RACK];
                for (IntArrayList hosts : blocks(racks, "replication: " + replication)) {
                    assertThat(hosts.intStream().distinct().count()).isEqualTo(replication);
                    hosts.forEach((int host) -> held[host]++);
                }
                int even = BLOCKS * replication / held.length;
                assertThat(Arrays.stream(held)).allMatch(count -> Math.abs(count - even) < even / 5);
            }
        }
    }

    @Test
    void hotHostsGetTheirShareOfFirstReplicasAndAWriterGetsAll() {
        assertThat(blocks(2, "hot: {hosts: [r0h0], share: 0.6}").stream()
                        .filter(hosts -> hosts.getInt(0) == 0)
                        .count())
                .isBetween(3450L, 3750L);
        assertThat(blocks(2, "writer: r1h2")).allMatch(hosts -> hosts.getInt(0) == 7);
    }
}
