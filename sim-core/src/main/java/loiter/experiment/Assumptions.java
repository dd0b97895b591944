package loiter.experiment;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import loiter.metrics.Metric;

/** A sweep may vary what the model assumes beside what a user can set. Nobody can choose the former, so it cannot win. */
final class Assumptions {
    private static final String PREFIX = "model.";
    private static final int MOST_TOLD = 6;

    private Assumptions() {}

    /** The verdict itself unless both kinds are varied, and otherwise one that names the leader under each assumption. */
    static Verdict separate(Verdict verdict, Table table) {
        Metric objective = verdict.objective();
        Map<String, List<Row>> byAssumption = table.rows().stream()
                .filter(row -> row.isFitToWin(objective))
                .collect(
                        Collectors.groupingBy(row -> label(table, row, true), LinkedHashMap::new, Collectors.toList()));
        if (byAssumption.size() < 2 || label(table, table.rows().get(0), false).isEmpty()) {
            return verdict;
        }
        List<String> sentences =
                new ArrayList<>(List.of("What the model assumes is no setting, so no combination wins."));
        byAssumption.entrySet().stream().limit(MOST_TOLD).forEach(group -> {
            Row best = group.getValue().stream()
                    .min(Comparator.comparingDouble(row -> row.loss(objective)))
                    .orElseThrow();
            sentences.add("With " + group.getKey() + ", " + label(table, best, false) + " is ahead on average: "
                    + objective.label() + " " + objective.format(best.mean(objective)) + ".");
        });
        if (byAssumption.size() > MOST_TOLD) {
            sentences.add("The table has the rest.");
        }
        return new Verdict(objective, null, verdict.best(), String.join(" ", sentences));
    }

    private static String label(Table table, Row row, boolean ofAssumptions) {
        return table.label(row, key -> key.startsWith(PREFIX) == ofAssumptions);
    }
}
