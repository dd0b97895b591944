package loiter.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loiter.conf.InvalidValueException;
import loiter.conf.SparkKeys;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.Spelling;
import loiter.scenario.format.ScenarioTree;
import loiter.scenario.yaml.Node;
import loiter.scenario.yaml.Place;
import loiter.scenario.yaml.YamlParser;

/** Applies settings to a tree. Those that name nothing become problems, and the others still apply. */
final class Overrides {
    private static final String POLICY = "policy";
    private static final String SPARK = "spark.";

    private final Loader loader;
    private ScenarioTree tree;

    Overrides(ScenarioTree tree, Loader loader) {
        this.tree = tree;
        this.loader = loader;
    }

    ScenarioTree apply(List<Setting> earlier, List<Setting> settings) {
        int next = 0;
        while (next < settings.size()) {
            int first = next++;
            Setting setting = settings.get(first);
            while (setting.isFromFile()
                    && next < settings.size()
                    && settings.get(next).source().equals(setting.source())) {
                next++;
            }
            if (setting.isFromFile()) {
                applyFile(settings.subList(first, next));
            } else {
                apply(setting);
            }
            if (setting.key().equals(POLICY)) {
                // Choosing a policy drops the input's parameters, but not those that were typed for it.
                Stream.concat(earlier.stream(), settings.stream().limit(first))
                        .filter(other -> !other.isFromFile()
                                && other.key().startsWith(POLICY + ".")
                                && !other.key().equals(POLICY + ".name"))
                        .forEach(this::apply);
            }
        }
        return tree;
    }

    private void applyFile(List<Setting> lines) {
        Map<String, Node> values = new LinkedHashMap<>();
        for (Setting line : lines) {
            Place place = new Place(line.source(), line.line());
            if (line.key().startsWith(SPARK)
                    || Spelling.nearest(line.key(), SparkKeys.names(), 2).isPresent()) {
                values.put(line.key(), new Node.Scalar(line.value(), place));
            } else if (loader.warnings().size() < Limits.PROBLEMS) {
                loader.warnings()
                        .add(place.problem(
                                line.key(), "is ignored, as in Spark, because it does not start with 'spark.'"));
            }
        }
        String file = lines.get(0).source();
        tree = loader.fold(tree.withSparkKeys(new Node.Mapping(values, new Place(file, 0))), Path.of(file), true);
    }

    private void apply(Setting setting) {
        Place place = new Place(setting.source(), 0);
        try {
            tree = loader.fold(tree.set(setting.key(), value(setting, place)), Path.of(""), true);
        } catch (InvalidValueException e) {
            loader.problems().add(place.problem(setting.key(), e.reason()));
        }
    }

    /** Lists, mappings and quoted text are YAML. Anything else stands for itself, whatever characters it holds. */
    private static Node value(Setting setting, Place place) {
        String text = setting.value().strip();
        if (text.isEmpty()) {
            throw new InvalidValueException("needs a value; null removes the one that is there");
        }
        if ("[{\"'".indexOf(text.charAt(0)) < 0) {
            return Node.plain(text, place);
        }
        List<Problem> problems = new ArrayList<>();
        try {
            Node node = YamlParser.parse(text, place, problems);
            if (problems.isEmpty()) {
                return node;
            }
        } catch (InputException e) {
            problems = e.problems();
        }
        throw new InvalidValueException(problems.get(0).message());
    }
}
