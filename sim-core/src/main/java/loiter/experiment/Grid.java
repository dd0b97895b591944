package loiter.experiment;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loiter.input.Setting;

/** Every combination of some axes. A point is the index of a value on each axis. */
record Grid(List<Axis> axes) {

    Grid {
        Set<String> seen = new HashSet<>();
        for (Axis axis : axes) {
            for (String key : axis.keys()) {
                if (key.equalsIgnoreCase("seed")) {
                    throw Axis.problem(key, "every combination runs on the same seeds; use --seed and --seeds");
                } else if (!seen.add(key.toLowerCase(Locale.ROOT))) {
                    throw Axis.problem(key, "is varied twice; list all its values in one option");
                }
            }
        }
    }

    List<String> keys() {
        return axes.stream().flatMap(axis -> axis.keys().stream()).toList();
    }

    double size() {
        return axes.stream().mapToDouble(axis -> axis.points().size()).reduce(1, (a, b) -> a * b);
    }

    /** The last axis changes fastest. */
    List<List<Integer>> points() {
        List<List<Integer>> points = List.of(List.of());
        for (Axis axis : axes) {
            points = points.stream()
                    .flatMap(start -> IntStream.range(0, axis.points().size())
                            .mapToObj(i ->
                                    Stream.concat(start.stream(), Stream.of(i)).toList()))
                    .toList();
        }
        return points;
    }

    /** The points that differ from this one on one axis at most. */
    List<List<Integer>> around(List<Integer> point) {
        Set<List<Integer>> points = new LinkedHashSet<>(List.of(point));
        for (int axis = 0; axis < axes.size(); axis++) {
            for (int value = 0; value < axes.get(axis).points().size(); value++) {
                List<Integer> moved = new ArrayList<>(point);
                moved.set(axis, value);
                points.add(moved);
            }
        }
        return List.copyOf(points);
    }

    /** Points that move along all axes at once, from their first values to their last. */
    List<List<Integer>> diagonal() {
        int steps = axes.stream().mapToInt(axis -> axis.points().size()).max().orElse(1);
        return IntStream.range(0, steps)
                .mapToObj(step -> axes.stream()
                        .map(axis -> step * axis.points().size() / steps)
                        .toList())
                .toList();
    }

    List<Setting> settings(List<Integer> point) {
        List<Setting> settings = new ArrayList<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            settings.addAll(settings(axis, point.get(axis)));
        }
        return settings;
    }

    List<Setting> settings(int axis, int value) {
        List<String> keys = axes.get(axis).keys();
        List<String> values = axes.get(axis).points().get(value);
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new Setting(keys.get(i), values.get(i), Axis.OPTION, 0))
                .toList();
    }
}
