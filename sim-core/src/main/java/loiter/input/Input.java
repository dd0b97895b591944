package loiter.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import loiter.cluster.control.Capacity;
import loiter.eventlog.infer.Recording;
import loiter.eventlog.resize.Resizer;
import loiter.scenario.Problem;
import loiter.scenario.Scenario;
import loiter.scenario.format.Checked;
import loiter.scenario.format.ScenarioFormat;
import loiter.scenario.format.ScenarioTree;
import loiter.scenario.format.ScenarioWriter;
import org.jspecify.annotations.Nullable;

/** A scenario or an event log with the settings that were applied to it, read and checked. It is immutable. */
public final class Input {
    /** Relative paths that come from no file are taken from the working directory. */
    private static final Path WORKING_DIRECTORY = Path.of("");

    private final ScenarioTree tree;
    private final List<Setting> settings;
    private final List<Problem> fileWarnings;
    private final Checked checked;
    private final Scenario scenario;
    private final @Nullable Input unchanged;
    private final @Nullable Recording recording;

    private Input(ScenarioTree tree, Loader loader) {
        this(tree, List.of(), loader, null);
    }

    private Input(ScenarioTree tree, List<Setting> settings, Loader loader, @Nullable Input before) {
        this.tree = tree;
        this.settings = List.copyOf(settings);
        this.fileWarnings = List.copyOf(loader.warnings());
        PolicyCheck.checkWords(tree.root(), loader.problems());
        this.checked = ScenarioFormat.read(tree.root(), loader.problems());
        PolicyCheck.checkValues(tree.root(), checked.scenario());
        this.scenario = Resizer.apply(checked.scenario());
        this.recording = before == null ? loader.recording() : before.recording;
        this.unchanged = before == null || before.unchanged == null ? before : before.unchanged;
    }

    /** Whether the name ends in {@code .yaml} or {@code .yml}. */
    public static boolean isScenario(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".yaml") || name.endsWith(".yml");
    }

    /**
     * Opens a scenario, if the name is that of one, and otherwise a Spark event log.
     *
     * @throws loiter.scenario.InputException with every problem in it
     */
    public static Input open(Path file) {
        Loader loader = new Loader();
        return new Input(loader.open(file), loader);
    }

    /**
     * Opens an event log as a scenario that others may see, with no name or text from the log in it.
     *
     * @throws loiter.scenario.InputException if it is no event log
     */
    public static Input importLog(Path log) {
        Loader loader = new Loader();
        return new Input(loader.adopt(Recording.openForSharing(log)), loader);
    }

    /** Reads a scenario from text. The name stands for a file's in messages, and names a scenario that has none. */
    public static Input parse(String name, String yaml) {
        Loader loader = new Loader();
        return new Input(loader.parse(name, yaml, WORKING_DIRECTORY), loader);
    }

    /** Checks a scenario that was built in code, and lets settings be applied to it. */
    public static Input of(Scenario scenario) {
        return new Input(new ScenarioTree(ScenarioWriter.toTree(scenario)), new Loader());
    }

    /** The settings of a {@code spark-defaults.conf}, to be passed to {@link #with}. */
    public static List<Setting> readProperties(Path file) {
        return PropertiesFile.read(file);
    }

    /**
     * This input with more settings, of which the later win.
     *
     * @throws loiter.scenario.InputException if a key is unknown, or a value or the outcome is invalid; but see {@link
     *     #ineffectiveSettings}
     */
    public Input with(List<Setting> more) {
        if (more.isEmpty()) {
            return this;
        }
        Loader loader = new Loader();
        loader.warnings().addAll(fileWarnings);
        List<Setting> all = new ArrayList<>(settings);
        all.addAll(more);
        return new Input(new Overrides(tree, loader).apply(settings, more), all, loader, this);
    }

    public Scenario scenario() {
        return scenario;
    }

    /** What should replay the log: the input before any setting, and before a file's changes to its base log. */
    public Input asRecorded() {
        Input opened = unchanged == null ? this : unchanged;
        return recording == null || recording.scenario().equals(opened.scenario) ? opened : of(recording.scenario());
    }

    /** The event log that the input, or its base, is. A scenario that was imported earlier has none. */
    public Optional<Recording> recording() {
        return Optional.ofNullable(recording);
    }

    /** What Spark would tolerate, or has no effect, and so is probably not meant. */
    public List<Problem> warnings() {
        return Stream.of(
                        fileWarnings,
                        checked.warnings(),
                        effects().idleInFiles(),
                        effects().countedTwice(),
                        effects().shrunkExecutors(settings),
                        Capacity.shortfalls(scenario))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** The Spark keys in the files that Loiter does not model, in order. */
    public List<String> ignoredKeys() {
        return checked.ignoredKeys();
    }

    /**
     * The settings, other than those of a properties file, that cannot take effect here. Each problem has its
     * setting's key. They are errors, except that in a sweep a key need only take effect in some combination.
     */
    public List<Problem> ineffectiveSettings() {
        return effects().ineffective(settings);
    }

    private Effects effects() {
        return new Effects(scenario, checked.idle(), tree);
    }

    /** The scenario as YAML that needs no other file and reads back to an equal one. */
    public String toYaml() {
        return tree.toYaml();
    }
}
