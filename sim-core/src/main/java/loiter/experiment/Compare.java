package loiter.experiment;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Metric;
import loiter.scenario.InputException;
import loiter.scenario.Problem;
import org.apache.commons.math3.stat.StatUtils;

/** The same workloads under several policies, beside a bound in which remote reads are free. */
public record Compare(Table table, List<Verdict> verdicts, List<Problem> warnings) implements Result {
    /** The policy column of the bound. It never waits, since nothing is gained by waiting for data that costs nothing. */
    public static final String FREE_REMOTE = "free-remote";

    private static final String OPTION = "--policies";

    /** One input's place in the table: a setup for each policy, and last the bound. */
    private record Workload(String name, Input input, Baseline baseline, List<Setup> setups) {}

    /**
     * Judges the policies by their mean job time on each input. The input's own policy keeps its parameters.
     *
     * @throws InputException before anything runs, if a policy is unknown or there are too many runs
     */
    public static Compare run(List<Input> inputs, List<String> policies, Options options) {
        List<String> names = policies.stream()
                .filter(name -> !name.equals(FREE_REMOTE))
                .distinct()
                .toList();
        if (names.isEmpty()) {
            throw new InputException(OPTION, "name at least one policy; " + FREE_REMOTE + " is always added");
        }
        Lab.checkSize(inputs.size() * (names.size() + 1.0), options.seeds());
        Lab lab = new Lab(options);
        List<Workload> workloads = new ArrayList<>();
        Set<Problem> warnings = new LinkedHashSet<>();
        List<Run> runs = new ArrayList<>();
        for (Input input : inputs) {
            String name = freeName(input.scenario().name(), workloads);
            String own = input.scenario().policy().name();
            Baseline baseline = new Baseline(input, List.of(name, own), lab);
            List<Setup> setups = new ArrayList<>();
            names.forEach(policy -> setups.add(policy.equals(own) ? baseline.setup() : under(input, policy)));
            warnings.addAll(Checks.resolve(
                    input,
                    Stream.concat(Stream.of(baseline.setup()), setups.stream()).toList()));
            setups.add(under(input, "no-delay").withFreeRemote());
            workloads.add(new Workload(name, input, baseline, setups));
            runs.addAll(baseline.missing(setups, Lab.seeds(input, 0, options.seeds())));
        }
        lab.run(runs);
        return judge(workloads, names, lab, options, List.copyOf(warnings));
    }

    private static Compare judge(
            List<Workload> workloads, List<String> policies, Lab lab, Options options, List<Problem> warnings) {
        Judge judge =
                new Judge(Metric.MEAN_JOB_MS, "policy", row -> row.values().get(1));
        List<Row> rows = new ArrayList<>();
        List<Verdict> verdicts = new ArrayList<>();
        for (Workload workload : workloads) {
            int first = rows.size();
            for (int i = 0; i <= policies.size(); i++) {
                String policy = i < policies.size() ? policies.get(i) : FREE_REMOTE;
                rows.add(workload.baseline.row(List.of(workload.name, policy), workload.setups.get(i)));
            }
            List<Row> own = rows.subList(first, rows.size() - 1);
            List<Flips.Option> choices = own.stream()
                    .map(row -> new Flips.Option(
                            row.values().get(1),
                            choose(workload.input, row.values().get(1)),
                            row))
                    .toList();
            verdicts.add(new Flips(workload.input, Metric.MEAN_JOB_MS, lab).check(judge.verdict(own), choices));
        }
        return new Compare(
                new Table(List.of("scenario", "policy"), List.copyOf(rows), options.by()),
                List.copyOf(verdicts),
                warnings);
    }

    private static Setup under(Input input, String policy) {
        return Setup.of(input, choose(input, policy));
    }

    private static List<Setting> choose(Input input, String policy) {
        return policy.equals(input.scenario().policy().name())
                ? List.of()
                : List.of(new Setting("policy", policy, OPTION, 0));
    }

    /** Two runs of one application give two logs with the same name. */
    private static String freeName(String wanted, List<Workload> taken) {
        List<String> names = taken.stream().map(Workload::name).toList();
        String name = wanted;
        for (int copy = 2; names.contains(name); copy++) {
            name = wanted + " (" + copy + ")";
        }
        return name;
    }

    /** The names in the table's first column, in the order of the inputs and of the verdicts. */
    public List<String> scenarios() {
        return table.rows().stream().map(row -> row.values().get(0)).distinct().toList();
    }

    /** One input's rows; the last is the bound. */
    public List<Row> rows(String scenario) {
        return table.rows().stream()
                .filter(row -> row.values().get(0).equals(scenario))
                .toList();
    }

    /** The geometric mean, over the inputs, of a policy's figure divided by that of the unchanged input. */
    public double overall(String policy, Metric metric) {
        return StatUtils.geometricMean(table.rows().stream()
                .filter(row -> row.values().get(1).equals(policy))
                .mapToDouble(row ->
                        row.isHealthy() ? row.mean(metric) / row.baseline().mean(metric) : Double.NaN)
                .toArray());
    }
}
