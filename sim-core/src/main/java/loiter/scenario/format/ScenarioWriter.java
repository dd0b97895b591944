package loiter.scenario.format;

import loiter.scenario.App;
import loiter.scenario.Dataset;
import loiter.scenario.Rdd;
import loiter.scenario.Scenario;
import loiter.scenario.schema.Draft;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.YamlPrinter;

/** Writes a scenario as compact YAML that reads back to an equal one. */
public final class ScenarioWriter {
    private ScenarioWriter() {}

    public static String write(Scenario scenario) {
        return YamlPrinter.print(toTree(scenario));
    }

    public static Node.Mapping toTree(Scenario scenario) {
        Draft draft = new Draft()
                .put(ScenarioFormat.NAME, scenario.name())
                .put(ScenarioFormat.SEED, scenario.seed())
                .put(ScenarioFormat.SPARK_VERSION, scenario.sparkVersion().toString(), null)
                .putSection(ScenarioFormat.RECORDED, RecordedFormat.write(scenario.recorded()))
                .putSection(ScenarioFormat.CLUSTER, ClusterFormat.write(scenario.cluster()))
                .putNamed(ScenarioFormat.DATASETS, scenario.datasets(), Dataset::name, DatasetFormat::write)
                .putNamed(ScenarioFormat.RDDS, scenario.rdds(), Rdd::name, RddFormat::write);
        App first = scenario.apps().get(0);
        if (scenario.apps().size() == 1 && first.at() == 0 && first.name().equals(scenario.name())) {
            AppFormat.writeContent(draft, first);
        } else {
            draft.putList(
                    ScenarioFormat.APPS,
                    scenario.apps().stream().map(AppFormat::write).toList());
        }
        return draft.putList(
                        ScenarioFormat.EVENTS,
                        scenario.events().stream().map(EventFormat::write).toList())
                .put(ScenarioFormat.POLICY, scenario.policy())
                .putSection(ScenarioFormat.MODEL, ModelFormat.write(scenario.model()))
                .toNode();
    }
}
