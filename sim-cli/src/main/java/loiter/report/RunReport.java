package loiter.report;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loiter.conf.Locality;
import loiter.event.Listener;
import loiter.experiment.Basis;
import loiter.explain.CriticalPath;
import loiter.explain.Finding;
import loiter.explain.TimeSpent;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Json;
import loiter.metrics.Metric;
import loiter.metrics.Summary;
import loiter.metrics.Units;
import loiter.scenario.Scenario;
import tools.jackson.core.JsonGenerator;

/** The report of one run. Give its {@link #listeners} to the simulation, then {@link #write} it. */
public final class RunReport {
    private static final List<String> SCRIPTS = List.of("clock.js", "timeline.js", "graph.js", "run.js");
    private static final int MOST_STEPS = 12;
    private static final List<Metric> CORE_USES = List.of(
            Metric.USEFUL_CORE_MS, Metric.WASTED_CORE_MS, Metric.IDLE_LOCALITY_CORE_MS, Metric.IDLE_NO_WORK_CORE_MS);
    private static final List<Metric> COMPARED = List.of(
            Metric.MAKESPAN_MS,
            Metric.MEAN_JOB_MS,
            Metric.JOBS,
            Metric.STAGES,
            Metric.TASKS,
            Metric.USEFUL_CORE_MS,
            Metric.NODE_LOCAL,
            Metric.RACK_LOCAL,
            Metric.ANY);

    private record Figure(String label, String value, String note) {}

    private final Timeline timeline = new Timeline();
    private final JobGraphs graphs = new JobGraphs();

    public List<Listener> listeners() {
        return List.of(timeline, graphs);
    }

    /** Leaves the stream open. */
    public void write(OutputStream out, Account account, Origin origin) {
        Scenario scenario = origin.scenario();
        Summary summary = account.summary();
        Basis basis = account.basis();
        String subtitle = "Executors: " + account.executors() + " · Spark " + scenario.sparkVersion() + " · policy "
                + scenario.policy().name() + " · seed " + scenario.seed();
        Page.Heading heading = new Page.Heading(
                "run", scenario.name(), subtitle, alerts(summary), basis == null ? List.of() : basis.lines());
        Page.write(out, heading, SCRIPTS, json -> {
            json.writeNumberProperty("start", timeline.firstSubmission());
            writeFigures(json, summary);
            Data.numbers(
                    json,
                    "coreTime",
                    CORE_USES.stream().mapToDouble(summary::get).toArray());
            Data.numbers(
                    json,
                    "locality",
                    Arrays.stream(Locality.values())
                            .map(Metric::of)
                            .mapToDouble(summary::get)
                            .toArray());
            writeFindings(json, account);
            writePath(json, account.explanation().criticalPath());
            if (basis != null) {
                writeRecorded(json, basis.recorded(), basis.replayed());
            }
            writeTimelines(json, origin.sources().get(0).input());
            json.writeObjectPropertyStart("load");
            json.writeBooleanProperty("hasNetwork", scenario.model().slowdown() == null);
            timeline.writeLoad(json);
            json.writeEndObject();
            json.writeObjectPropertyStart("graphs");
            graphs.write(json);
            json.writeEndObject();
            origin.write(json, "seed " + scenario.seed());
        });
    }

    private static List<String> alerts(Summary summary) {
        return summary.problems().stream()
                .map(problem ->
                        "Job " + problem.whichJobs() + " " + problem.outcome().word() + ": " + problem.reason())
                .toList();
    }

    private static void writeFigures(JsonGenerator json, Summary summary) {
        double held = summary.get(Metric.HELD_CORE_MS);
        List<Figure> figures = new ArrayList<>();
        figures.add(new Figure(
                "Makespan", summary.format(Metric.MAKESPAN_MS), Units.count((long) summary.get(Metric.JOBS), "job")));
        if (summary.get(Metric.JOBS) > 1) {
            figures.add(new Figure(
                    "Mean job time", summary.format(Metric.MEAN_JOB_MS), "p95 " + summary.format(Metric.P95_JOB_MS)));
        }
        figures.add(new Figure(
                "Tasks",
                summary.format(Metric.TASKS),
                "in " + Units.count((long) summary.get(Metric.STAGES), "stage")));
        if (summary.has(Metric.LOCAL_SHARE)) {
            figures.add(new Figure("Locality", summary.format(Metric.LOCAL_SHARE), "on a preferred host"));
        }
        figures.add(new Figure(
                "Useful core time",
                Units.share(summary.get(Metric.USEFUL_CORE_MS) / held),
                "of " + Units.coreTime(held)));
        figures.add(new Figure(
                "Idle for locality",
                Units.share(summary.get(Metric.IDLE_LOCALITY_CORE_MS) / held),
                summary.format(Metric.IDLE_LOCALITY_CORE_MS)));
        if (summary.has(Metric.COST)) {
            figures.add(new Figure("Cost", summary.format(Metric.COST), "at the hosts' prices"));
        }
        Data.objects(json, "figures", figures, figure -> {
            json.writeStringProperty("label", figure.label());
            json.writeStringProperty("value", figure.value());
            json.writeStringProperty("note", figure.note());
        });
    }

    private static void writeFindings(JsonGenerator json, Account account) {
        json.writeStringProperty("verdict", account.explanation().verdict());
        Data.objects(json, "findings", account.explanation().findings(), finding -> {
            json.writeStringProperty("title", finding.title());
            json.writeStringProperty("evidence", finding.evidence());
            json.writeStringProperty("advice", finding.advice());
            Json.writeTexts(
                    json,
                    "settings",
                    finding.settings().stream().map(Setting::toString).toList());
            Finding.Trial trial = finding.trial();
            if (trial != null) {
                json.writeStringProperty("result", trial.text());
                json.writeBooleanProperty("helps", trial.helps());
            } else if (!finding.settings().isEmpty()) {
                json.writeStringProperty("result", "Not simulated. This command measures it:");
                json.writeStringProperty("command", account.trialCommand().apply(finding));
            }
        });
    }

    private static void writePath(JsonGenerator json, CriticalPath path) {
        List<CriticalPath.Step> steps = path.longest(MOST_STEPS);
        json.writeObjectPropertyStart("path");
        json.writeStringProperty("omitted", path.describeRest(steps));
        Data.objects(json, "steps", steps, step -> {
            TimeSpent spent = step.spent();
            json.writeStringProperty("label", step.label());
            json.writeStringProperty("bound", step.reason());
            json.writeNumberProperty("from", step.from());
            json.writeNumberProperty("to", step.to());
            json.writeNumberProperty("millis", Math.round(step.millis()));
            Data.numbers(
                    json,
                    "parts",
                    spent.executors(),
                    spent.queueing(),
                    spent.locality(),
                    spent.starting(),
                    spent.finishing(),
                    spent.between());
        });
        json.writeEndObject();
    }

    private static void writeRecorded(JsonGenerator json, Summary recorded, Summary replayed) {
        List<Metric> metrics = COMPARED.stream()
                .filter(metric -> recorded.has(metric) && recorded.get(metric) + replayed.get(metric) > 0)
                .toList();
        Data.objects(json, "recorded", metrics, metric -> {
            json.writeStringProperty("label", metric.label());
            json.writeStringProperty("recorded", recorded.format(metric));
            json.writeStringProperty("replayed", replayed.format(metric));
            json.writeStringProperty("difference", Units.change(replayed.get(metric) / recorded.get(metric) - 1));
        });
    }

    private void writeTimelines(JsonGenerator json, Input input) {
        Map<String, Timeline> timelines = new LinkedHashMap<>();
        input.recording().ifPresent(recording -> {
            Timeline recorded = new Timeline();
            recording.play(recorded);
            timelines.put("Recorded", recorded);
        });
        boolean isReplay = input.recording().isPresent()
                && input.scenario().equals(input.asRecorded().scenario());
        timelines.put(isReplay ? "Replayed" : "Simulated", timeline);
        Data.objects(json, "timelines", timelines.entrySet(), entry -> {
            json.writeStringProperty("title", entry.getKey());
            entry.getValue().write(json);
        });
    }
}
