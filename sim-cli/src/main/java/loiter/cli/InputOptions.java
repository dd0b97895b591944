package loiter.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.metrics.Units;
import loiter.scenario.InputException;
import loiter.scenario.Problem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that change an input, and the opening of inputs under them. */
final class InputOptions {
    static final String INPUT = "A scenario (.yaml or .yml) or a Spark event log.";

    @Option(
            names = {"--set", "--conf"},
            paramLabel = "KEY=VALUE",
            order = 20,
            description = "Override a spark.* key or a scenario path such as cluster.racks. Repeat it for more.")
    List<String> overrides = new ArrayList<>();

    @Option(
            names = "--properties-file",
            paramLabel = "FILE",
            order = 21,
            description = "A spark-defaults.conf. It overrides the input, and --set overrides it.")
    @Nullable
    Path propertiesFile;

    @Option(names = "--num-executors", paramLabel = "N", order = 22, description = "Sets spark.executor.instances.")
    @Nullable
    String numExecutors;

    @Option(names = "--executor-cores", paramLabel = "N", order = 23, description = "Sets spark.executor.cores.")
    @Nullable
    String executorCores;

    @Option(names = "--executor-memory", paramLabel = "SIZE", order = 24, description = "Sets spark.executor.memory.")
    @Nullable
    String executorMemory;

    @Option(names = "--total-executor-cores", paramLabel = "N", order = 25, description = "Sets spark.cores.max.")
    @Nullable
    String totalExecutorCores;

    @Option(names = "--seed", paramLabel = "N", order = 26, description = "The first seed (default: the input's).")
    @Nullable
    String seed;

    @Mixin
    JarsOption jars = new JarsOption();

    /** Reports the problems of all the files at once. A setting that has no effect is left for the caller to judge. */
    List<Input> open(List<Path> files, Function<Path, Input> reader, Terminal err) {
        jars.load();
        List<Setting> settings = settings();
        List<Input> inputs = new ArrayList<>();
        Set<Problem> problems = new LinkedHashSet<>();
        for (Path file : files) {
            try {
                inputs.add(reader.apply(file).with(settings));
            } catch (InputException e) {
                problems.addAll(e.problems());
            }
        }
        refuse(problems);
        for (int i = 0; i < files.size(); i++) {
            warn(files.get(i), inputs.get(i), err);
        }
        return inputs;
    }

    /** For a command that varies nothing, so that every setting has to take effect as it stands. */
    List<Input> openFinal(List<Path> files, Function<Path, Input> reader, Terminal err) {
        List<Input> inputs = open(files, reader, err);
        Set<Problem> problems = new LinkedHashSet<>();
        inputs.forEach(input -> problems.addAll(input.ineffectiveSettings()));
        refuse(problems);
        return inputs;
    }

    /** These options again, as arguments for another command. */
    List<String> arguments() {
        List<String> words = new ArrayList<>();
        if (propertiesFile != null) {
            Collections.addAll(words, "--properties-file", propertiesFile.toString());
        }
        typedSettings().forEach(setting -> Collections.addAll(words, "--set", setting.toString()));
        jars.files.forEach(jar -> Collections.addAll(words, "--jars", jar.toString()));
        return words;
    }

    /** Later ones win. */
    private List<Setting> settings() {
        List<Setting> settings = new ArrayList<>();
        if (propertiesFile != null) {
            settings.addAll(Input.readProperties(propertiesFile));
        }
        settings.addAll(typedSettings());
        return settings;
    }

    /** As in spark-submit, a flag wins over --conf. */
    private List<Setting> typedSettings() {
        List<Setting> settings = new ArrayList<>();
        overrides.forEach(override -> settings.add(Setting.parse("--set", override)));
        addFlag(settings, "--num-executors", "spark.executor.instances", numExecutors);
        addFlag(settings, "--executor-cores", "spark.executor.cores", executorCores);
        addFlag(settings, "--executor-memory", "spark.executor.memory", executorMemory);
        addFlag(settings, "--total-executor-cores", "spark.cores.max", totalExecutorCores);
        addFlag(settings, "--seed", "seed", seed);
        return settings;
    }

    private static void addFlag(List<Setting> settings, String flag, String key, @Nullable String value) {
        if (value != null) {
            settings.add(new Setting(key, value, flag, 0));
        }
    }

    private static void refuse(Set<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new InputException(List.copyOf(problems));
        }
    }

    static void warn(List<Problem> warnings, Terminal err) {
        warnings.forEach(warning -> err.line(Style.CAUTION.of("warning: "), Style.PLAIN.of(warning.toString())));
    }

    private static void warn(Path file, Input input, Terminal err) {
        warn(input.warnings(), err);
        List<String> ignored = input.ignoredKeys();
        if (!ignored.isEmpty()) {
            String which = ignored.size() == 1 ? ignored.get(0) : "--json lists them";
            err.line(Style.FAINT.of("note: " + file + ": ignoring " + Units.count(ignored.size(), "Spark setting")
                    + " that Loiter does not model (" + which + ")"));
        }
    }
}
