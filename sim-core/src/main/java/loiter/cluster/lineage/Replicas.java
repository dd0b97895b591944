package loiter.cluster.lineage;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import loiter.engine.Draws;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scheduler.Locations;

/** A dataset in one run: the size of each block, and the hosts that hold it. */
public final class Replicas {
    private final Dataset dataset;
    private final Draws sizeDraws;
    private final Locations hosts;

    Replicas(Dataset dataset, List<Cluster.Host> cluster, Map<String, Integer> hostsByName, Draws draws) {
        this.dataset = dataset;
        this.sizeDraws = draws.of("size");
        if (dataset.placement() instanceof Dataset.Hdfs hdfs) {
            hosts = new HdfsPlacement(hdfs, cluster, hostsByName, draws.of("replicas"));
        } else if (dataset.placement() instanceof Dataset.Listed listed) {
            hosts = listed(listed.replicas(), hostsByName);
        } else if (dataset.placement() instanceof Dataset.OneOf oneOf) {
            hosts = listed(oneOf.pick(draws.of("replicas")).replicas(), hostsByName);
        } else {
            hosts = Locations.NONE;
        }
    }

    private static Locations listed(List<List<String>> replicas, Map<String, Integer> hostsByName) {
        int[] starts = new int[replicas.size() + 1];
        IntArrayList all = new IntArrayList();
        for (int block = 0; block < replicas.size(); block++) {
            for (String host : replicas.get(block)) {
                all.add((int) requireNonNull(hostsByName.get(host), host));
            }
            starts[block + 1] = all.size();
        }
        return (block, places) -> {
            for (int i = starts[block]; i < starts[block + 1]; i++) {
                places.add(all.getInt(i));
            }
        };
    }

    public Dataset dataset() {
        return dataset;
    }

    /** By block, and whether or not those hosts are alive. */
    public Locations hosts() {
        return hosts;
    }

    public long bytes(int block) {
        return (long) dataset.blockSize().draw(sizeDraws, block);
    }
}
