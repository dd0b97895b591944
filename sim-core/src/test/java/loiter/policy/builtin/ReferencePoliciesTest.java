package loiter.policy.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loiter.metrics.Metric.LOCAL_SHARE;
import static loiter.metrics.Metric.MAKESPAN_MS;
import static loiter.metrics.Metric.MEAN_JOB_MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import loiter.BundledScenarios;
import loiter.Loiter;
import loiter.cluster.Application;
import loiter.experiment.Compare;
import loiter.experiment.Options;
import loiter.experiment.ResultFiles;
import loiter.experiment.Row;
import loiter.experiment.Table;
import loiter.input.Input;
import loiter.metrics.Breakdown;
import loiter.metrics.Metric;
import loiter.metrics.Summarizer;
import loiter.policy.Policy;
import loiter.registry.Policies;
import loiter.simulation.Simulation;
import loiter.simulation.StandardParts;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

/** Holds {@code results/suite.csv} and the tables of {@code docs/policies.md} to the simulator, and the page to its claims. */
class ReferencePoliciesTest {
    private static final boolean REGENERATE = Boolean.getBoolean("loiter.update");
    private static final Path PAGE = BundledScenarios.ROOT.resolve("docs/policies.md");

    private static void assertFile(Path file, String expected) throws IOException {
        if (REGENERATE) {
            Files.writeString(file, expected);
        }
        assertThat(file)
                .as("if the change is meant, run results/regenerate")
                .usingCharset(UTF_8)
                .hasContent(expected);
    }

    /** Each line has its cells between bars. */
    private static void assertTable(String name, List<String> lines) throws IOException {
        List<String> table = new ArrayList<>(lines);
        table.add(1, lines.get(0).replaceAll("[^|]+", "---"));
        String text = table.stream()
                .map(line -> "| " + line.replace("|", " | ") + " |\n")
                .collect(Collectors.joining());
        String opening = "<!-- " + name + " -->\n";
        String page = Files.readString(PAGE);
        assertThat(page).contains(opening);
        assertFile(
                PAGE,
                page.replaceFirst(
                        "(?s)" + opening + ".*?(?=<!-- end -->)",
                        Matcher.quoteReplacement(opening + "\n" + text + "\n")));
    }

    private static String ratio(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    private static String locality(Row row) {
        return Math.round(100 * row.mean(LOCAL_SHARE)) + "%";
    }

    private static double gain(Row without, Row with, Metric metric) {
        return without.mean(metric) / with.mean(metric);
    }

    @Test
    void theSuite() throws IOException {
        List<Input> inputs;
        try (Stream<Path> files = Files.list(BundledScenarios.FOLDER.resolve("suite"))) {
            inputs = files.sorted().map(Input::open).toList();
        }
        Compare compare = Compare.run(inputs, Policies.names(), Options.defaults());
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        ResultFiles.writeSummary(compare.table(), csv);
        assertFile(BundledScenarios.ROOT.resolve("results/suite.csv"), csv.toString(UTF_8));
        assertThat(compare.table().rows()).allMatch(Row::isHealthy);

        Map<String, ToDoubleFunction<String>> policies = new LinkedHashMap<>();
        for (Row row : compare.rows(compare.scenarios().get(0))) {
            String policy = row.values().get(1);
            policies.put(
                    "`" + policy + "`",
                    name -> compare.table().row(name, policy).mean(MEAN_JOB_MS));
        }
        ToDoubleFunction<String> delay = policies.remove("`delay`");
        List<String> lines = shares(compare.scenarios(), policies, delay);
        lines.add("**p99 job time, geometric mean**|"
                + policies.keySet().stream()
                        .map(policy -> ratio(compare.overall(policy.replace("`", ""), Metric.P99_JOB_MS)))
                        .collect(Collectors.joining("|")));
        assertTable("suite", lines);

        Map<String, ToDoubleFunction<String>> parts = new LinkedHashMap<>();
        parts.put("Best wait", ReferencePoliciesTest::bestWait);
        parts.put("Waiting alone", ReferencePoliciesTest::waitingAlone);
        parts.put("Ordering alone", policies.get("`shortest-first`"));
        parts.put("Both", policies.get("`adaptive`"));
        assertTable("parts", shares(compare.scenarios(), parts, delay));

        double adaptive = compare.overall("adaptive", MEAN_JOB_MS);
        assertThat(Policies.names()).allMatch(policy -> compare.overall(policy, MEAN_JOB_MS) >= adaptive);
    }

    private static List<String> shares(
            List<String> workloads, Map<String, ToDoubleFunction<String>> columns, ToDoubleFunction<String> base) {
        List<double[]> figures = columns.values().stream()
                .map(column -> workloads.stream()
                        .mapToDouble(name -> column.applyAsDouble(name) / base.applyAsDouble(name))
                        .toArray())
                .toList();
        List<String> lines = new ArrayList<>(List.of("Workload|" + String.join("|", columns.keySet())));
        for (int i = 0; i < workloads.size(); i++) {
            int row = i;
            lines.add("`" + workloads.get(i) + "`|"
                    + figures.stream().map(column -> ratio(column[row])).collect(Collectors.joining("|")));
        }
        lines.add("**Geometric mean**|"
                + figures.stream()
                        .map(column -> ratio(StatUtils.geometricMean(column)))
                        .collect(Collectors.joining("|")));
        return lines;
    }

    private static double bestWait(String workload) {
        return BundledScenarios.open("suite/" + workload)
                .sweep("spark.locality.wait=0,250ms,1s,3s,10s,30s")
                .table()
                .rows()
                .stream()
                .mapToDouble(row -> row.mean(MEAN_JOB_MS))
                .min()
                .orElseThrow();
    }

    private static double waitingAlone(String workload) {
        Loiter loiter = BundledScenarios.open("suite/" + workload);
        StandardParts inSparksOrder = new StandardParts() {
            @Override
            protected Policy policy(Application app) {
                return new Adaptive(false);
            }
        };
        return LongStream.rangeClosed(1, Options.DEFAULT_SEEDS)
                .mapToDouble(seed -> {
                    Summarizer summarizer = new Summarizer();
                    Simulation.run(
                            loiter.with("seed", Long.toString(seed)).input().scenario(), inSparksOrder, summarizer);
                    return summarizer.summary().get(MEAN_JOB_MS);
                })
                .average()
                .orElseThrow();
    }

    private static Table paper(String scenario, String... axes) {
        return BundledScenarios.open("paper/" + scenario)
                .with(Options.defaults().withSeeds(3).withBreakdown(Breakdown.NAME))
                .sweep(axes)
                .table();
    }

    @Test
    void smallJobs() throws IOException {
        List<Row> rows = paper(
                        "small-jobs", "jobs.scan.blocks:jobs.scan.count=3:1000,10:300,100:30", "policy.maxSkips=0,600")
                .rows();
        List<String> reported = List.of("2% / 75%|1.2", "37% / 99%|1.7", "84% / 94%|1.3");
        List<String> lines =
                new ArrayList<>(List.of("Tasks in a job|Locality|Throughput gain|Reported locality|Reported gain"));
        for (int i = 0; i < reported.size(); i++) {
            Row without = rows.get(2 * i);
            Row with = rows.get(2 * i + 1);
            lines.add(String.join(
                    "|",
                    with.values().get(0),
                    locality(without) + " / " + locality(with),
                    ratio(gain(without, with, MAKESPAN_MS)),
                    reported.get(i)));
            assertThat(gain(without, with, MAKESPAN_MS)).isBetween(1.1, 2.0);
        }
        assertTable("small-jobs", lines);
        assertThat(List.of(0, 2, 4)).map(i -> rows.get(i).mean(LOCAL_SHARE)).isSorted();
    }

    @Test
    void stickySlots() throws IOException {
        Table table = paper("sticky-slots", "jobs.scan.count=5,10,20,50", "policy.maxSkips=0,100");
        List<String> lines =
                new ArrayList<>(List.of("Jobs at once|Locality|Estimate without waiting|Throughput gain|Reported"));
        for (String jobs : List.of("5", "10", "20", "50")) {
            Row without = table.row(jobs, "0");
            Row with = table.row(jobs, "100");
            double estimate = 1 - StrictMath.pow(1 - 1.0 / Integer.parseInt(jobs), 3 * 4);
            lines.add(String.join(
                    "|",
                    jobs,
                    locality(without) + " / " + locality(with),
                    Math.round(100 * estimate) + "%",
                    ratio(gain(without, with, MAKESPAN_MS)),
                    jobs.equals("50") ? "27% / 99–100%, and a gain of 2" : ""));
            assertThat(without.mean(LOCAL_SHARE)).isBetween(estimate - 0.04, estimate + 0.04);
            assertThat(with.mean(LOCAL_SHARE)).isGreaterThan(0.99);
        }
        assertTable("sticky-slots", lines);
    }

    @Test
    void theFacebookMix() throws IOException {
        Table table = paper("facebook-mix", "spark.locality.wait=0,5s");
        Map<String, Row> with = table.row("5s").parts(Breakdown.NAME);
        List<Double> gains = table.row("0").parts(Breakdown.NAME).entrySet().stream()
                .map(bin -> gain(bin.getValue(), with.get(bin.getKey()), MEAN_JOB_MS))
                .toList();
        assertTable(
                "facebook-mix",
                List.of(
                        "Tasks in a job|1|2|10|50|100|200|400|800|4,800",
                        "Loiter|"
                                + gains.stream()
                                        .map(ReferencePoliciesTest::ratio)
                                        .collect(Collectors.joining("|")),
                        "The paper's chart, bin for bin|1.0|1.05|1.2|1.3|1.45|1.2|1.2|1.3|1.1"));
        assertThat(gains).allMatch(gain -> gain > 1).endsWith(Collections.min(gains));
    }

    @Test
    void theSensitivityToTheWait() throws IOException {
        List<Row> rows = paper("wait-sensitivity", "jobs.scan.blocks=4,12", "spark.locality.wait=0,1s,5s,10s")
                .rows();
        List<String> shares = rows.stream().map(ReferencePoliciesTest::locality).toList();
        assertTable(
                "wait-sensitivity",
                List.of(
                        "Wait|0|1 s|5 s|10 s",
                        "4 tasks|" + String.join("|", shares.subList(0, 4)),
                        "4 tasks, reported|5%|68%|nearly all| ",
                        "12 tasks|" + String.join("|", shares.subList(4, 8))));
        assertThat(rows.subList(0, 4)).map(row -> row.mean(LOCAL_SHARE)).isSorted();
    }
}
