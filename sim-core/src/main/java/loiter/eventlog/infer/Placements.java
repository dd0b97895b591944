package loiter.eventlog.infer;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import loiter.engine.Draws;
import loiter.metrics.Units;
import loiter.scenario.Cluster;
import loiter.scenario.Dataset;
import loiter.scenario.Recorded;

/** Turns the sightings of each input into a dataset, with several placements of each block for the seeds to try. */
final class Placements {
    /** Placements drawn for each block, up to a number of blocks over which any one draw averages out. */
    private static final int GUESSES = 4;

    private static final int MANY_BLOCKS = 20_000;

    private static final int MOST_UNSEEN_HOSTS = 200;

    private final RecordedFleet fleet;
    private final ReplicaModel model;
    private final int unseenHosts;
    private final int guessCount;

    Placements(Collection<Sightings> inputs, RecordedFleet fleet, Notes notes) {
        this.fleet = fleet;
        List<Sightings.Block> blocks = inputs.stream()
                .filter(input -> !input.isOutside())
                .flatMap(input -> Arrays.stream(input.blocks).filter(Objects::nonNull))
                .toList();
        guessCount = blocks.size() > MANY_BLOCKS ? 1 : GUESSES;
        model = ReplicaModel.fit(blocks, fleet.hosts().size());
        unseenHosts = (int) Math.max(1, Math.min(MOST_UNSEEN_HOSTS, Math.rint(model.unseenHosts())));
        if (!blocks.isEmpty()) {
            notes.inferred.add("where " + Units.count(blocks.size(), "input block")
                    + " were, from the order of launches (" + Units.count(model.replicas(), "replica")
                    + " each, drawn for each seed where unseen)");
        }
        long outside = inputs.stream().filter(Sightings::isOutside).count();
        if (outside > 0) {
            notes.inferred.add(
                    "no executor can be local to " + Units.count(outside, "input") + ", as with an object store");
        }
        if (fleet.manager() == Cluster.Manager.YARN && fleet.hosts().size() > 1) {
            notes.assumed.add(fleet.hasManyRacks() ? "each host has a rack of its own" : "all hosts share one rack");
        }
    }

    Dataset dataset(Sightings input) {
        Draws draws = Draws.seeded(0).of(input.name);
        List<List<List<String>>> choices = new ArrayList<>();
        for (Sightings.Block block : input.blocks) {
            Draws own = draws.of(choices.size());
            if (block == null) {
                choices.add(List.of(List.of()));
            } else if (input.isOutside()) {
                choices.add(List.of(names(block, IntList.of(ReplicaModel.UNSEEN_HOST), () -> Recorded.STORE)));
            } else {
                choices.add(guesses(block, own));
            }
        }
        return new Dataset(input.name, Dataset.DEFAULT_BLOCK_SIZE, Dataset.OneOf.of(choices));
    }

    private List<List<String>> guesses(Sightings.Block block, Draws draws) {
        List<List<String>> guesses = new ArrayList<>();
        for (int i = 0; i < guessCount; i++) {
            Draws guess = draws.of(i);
            int[] next = {guess.of("unseen").below(0, unseenHosts)};
            guesses.add(names(block, model.draw(block, guess), () -> "other-" + (1 + next[0]++ % unseenHosts)));
        }
        return guesses.stream().distinct().count() == 1 ? guesses.subList(0, 1) : guesses;
    }

    private List<String> names(Sightings.Block block, IntList hosts, Supplier<String> stranger) {
        Set<String> names = new TreeSet<>();
        int near = fleet.hasManyRacks() ? block.near.size() : 0;
        for (int i = 0; i < near; i++) {
            names.add(fleet.neighbourOf(fleet.hosts().get(block.near.getInt(i))));
        }
        for (int host : hosts) {
            if (host != ReplicaModel.UNSEEN_HOST) {
                names.add(fleet.hosts().get(host));
            } else if (near-- <= 0) {
                names.add(fleet.storageHost(stranger.get()));
            }
        }
        return List.copyOf(names);
    }
}
