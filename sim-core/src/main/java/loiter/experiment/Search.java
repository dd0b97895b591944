package loiter.experiment;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.scenario.InputException;

/** Finds the best few points of a grid by racing them: many start on a few seeds, and the close ones get more. */
final class Search {
    static final int FIRST_SEEDS = 3;
    private static final int FINALISTS = 3;
    private static final int WHOLE_GRID = 100;
    private static final int MAX_MOVES = 12;

    /** A point of the grid. Its changes are those of its settings that the input does not have already. */
    record Candidate(List<Integer> point, List<String> values, List<Setting> changes, int distance, Setup setup) {}

    private record Entry(Candidate candidate, Row row) {}

    private final Input input;
    private final Grid grid;
    private final Goal goal;
    private final Lab lab;
    private final Baseline baseline;
    private final int mostSeeds;

    /** On each axis, the index of the value that the input has, or -1. */
    private final List<Integer> current;

    private final Map<List<Integer>, Candidate> candidates = new LinkedHashMap<>();
    private final Set<Candidate> barred = new HashSet<>();

    Search(Input input, Grid grid, Goal goal, Lab lab, Baseline baseline, int mostSeeds) {
        this.input = input;
        this.grid = grid;
        this.goal = goal;
        this.lab = lab;
        this.baseline = baseline;
        this.mostSeeds = mostSeeds;
        this.current =
                IntStream.range(0, grid.axes().size()).mapToObj(this::currentOn).toList();
    }

    private int currentOn(int axis) {
        for (int value = 0; value < grid.axes().get(axis).points().size(); value++) {
            if (isCurrent(grid.settings(axis, value))) {
                return value;
            }
        }
        return -1;
    }

    private boolean isCurrent(List<Setting> settings) {
        try {
            return Current.isSame(input.scenario(), input.with(settings).scenario());
        } catch (InputException e) {
            return false; // It may be valid beside the other axes; if not, the check of whole points says so.
        }
    }

    /** Where the search starts: the whole of a small grid, or else its diagonal and the lines through the input. */
    List<Candidate> starters() {
        if (grid.size() <= WHOLE_GRID) {
            return candidates(grid.points());
        }
        Set<List<Integer>> points = new LinkedHashSet<>(grid.diagonal());
        points.addAll(grid.around(IntStream.range(0, current.size())
                .mapToObj(axis -> current.get(axis) >= 0
                        ? current.get(axis)
                        : grid.axes().get(axis).points().size() / 2)
                .toList()));
        return candidates(points);
    }

    /** Best first. In a large grid, the leader then races those that differ in one key, until it stays ahead. */
    List<Candidate> finalists() {
        List<Candidate> ranked = race(starters());
        Set<List<Integer>> leaders = new HashSet<>();
        while (grid.size() > WHOLE_GRID
                && !ranked.isEmpty()
                && leaders.size() < MAX_MOVES
                && leaders.add(ranked.get(0).point)) {
            Set<List<Integer>> points = new LinkedHashSet<>(grid.around(ranked.get(0).point));
            ranked.forEach(candidate -> points.add(candidate.point));
            ranked = race(candidates(points));
        }
        return ranked;
    }

    /** Keeps these out of further races. Returns whether any of them had looked good enough on the search's seeds. */
    boolean bar(List<Candidate> fallen) {
        barred.addAll(fallen);
        List<Long> seeds = Lab.seeds(input, 0, mostSeeds);
        return fallen.stream()
                .anyMatch(one -> goal.allows(baseline.row(one.values, one.setup).on(seeds)));
    }

    /** Every candidate that has run, in the grid's order. */
    List<Candidate> tried() {
        return candidates.values().stream()
                .sorted(Comparator.comparing((Candidate candidate) -> new IntArrayList(candidate.point)))
                .toList();
    }

    private List<Candidate> candidates(Collection<List<Integer>> points) {
        return points.stream()
                .map(point -> candidates.computeIfAbsent(point, this::candidate))
                .toList();
    }

    private Candidate candidate(List<Integer> point) {
        List<Setting> settings = grid.settings(point);
        List<Setting> changes = new ArrayList<>();
        int distance = 0;
        for (int axis = 0; axis < point.size(); axis++) {
            if (!point.get(axis).equals(current.get(axis))) {
                changes.addAll(grid.settings(axis, point.get(axis)));
                distance += Math.abs(point.get(axis) - current.get(axis));
            }
        }
        return new Candidate(
                point, settings.stream().map(Setting::value).toList(), changes, distance, Setup.of(input, settings));
    }

    private List<Candidate> race(List<Candidate> starters) {
        List<Candidate> running =
                starters.stream().filter(one -> !barred.contains(one)).toList();
        for (int count = Math.min(FIRST_SEEDS, mostSeeds); ; count = Math.min(2 * count, mostSeeds)) {
            List<Long> seeds = Lab.seeds(input, 0, count);
            lab.run(baseline.missing(running.stream().map(Candidate::setup).toList(), seeds));
            List<Entry> entries = running.stream()
                    .map(candidate -> new Entry(
                            candidate,
                            baseline.row(candidate.values, candidate.setup).on(seeds)))
                    .filter(entry -> entry.row.isFitToWin(goal.objective()))
                    .toList();
            boolean last = count == mostSeeds;
            running = survivors(entries, last).stream().map(Entry::candidate).toList();
            if (last || running.size() <= 1) {
                return running;
            }
        }
    }

    /** Until the last round, one that might yet meet the requirements is ranked as if it did. */
    private List<Entry> survivors(List<Entry> entries, boolean last) {
        if (entries.isEmpty()) {
            return entries;
        }
        Entry leader = Collections.min(entries, order(goal::shortfall));
        boolean leaderCounts = goal.allows(leader.row);
        int places = last ? FINALISTS : Math.max(FINALISTS, entries.size() / 2);
        List<Entry> kept = new ArrayList<>(List.of(leader));
        for (Entry entry : entries.stream()
                .sorted(order(last ? goal::shortfall : goal::leastShortfall))
                .toList()) {
            boolean hopeless = leaderCounts
                    && (goal.leastShortfall(entry.row) > 0
                            || leader.row.clearlyBeats(entry.row, goal.objective(), Spread.RISK));
            if (kept.size() < places && !hopeless && kept.stream().noneMatch(other -> areTwins(entry.row, other.row))) {
                kept.add(entry);
            }
        }
        return kept;
    }

    /** Of settings that give the same results, the one that changes least goes on. */
    private Comparator<Entry> order(ToDoubleFunction<Row> shortfall) {
        return Comparator.comparingDouble((Entry entry) -> shortfall.applyAsDouble(entry.row))
                .thenComparingDouble(entry -> entry.row.loss(goal.objective()))
                .thenComparingInt(entry -> entry.candidate.changes.size())
                .thenComparingInt(entry -> entry.candidate.distance);
    }

    private boolean areTwins(Row a, Row b) {
        return goal.metrics().stream().allMatch(metric -> a.matches(b, metric));
    }
}
