package loiter.experiment;

import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.function.Supplier;
import loiter.input.Input;
import loiter.input.Setting;
import loiter.scenario.Scenario;

/**
 * An input under one combination of settings. Its seeds share one resolved scenario, which is let go if memory runs
 * short, since a sweep may have thousands. It is serialized as resolved YAML, so it needs no file at the other end.
 */
public final class Setup implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient Supplier<Input> resolver;
    private final boolean freeRemote;
    private transient SoftReference<Input> resolved = new SoftReference<>(null);

    private Setup(Supplier<Input> resolver, boolean freeRemote) {
        this.resolver = resolver;
        this.freeRemote = freeRemote;
    }

    public static Setup of(Input input, List<Setting> settings) {
        return new Setup(() -> settings.isEmpty() ? input : input.with(settings), false);
    }

    Setup withFreeRemote() {
        return new Setup(resolver, true);
    }

    synchronized Input input() {
        Input input = resolved.get();
        if (input == null) {
            input = resolver.get();
            resolved = new SoftReference<>(input);
        }
        return input;
    }

    Scenario scenario(long seed) {
        Scenario scenario = input().scenario().withSeed(seed);
        return freeRemote ? scenario.withModel(scenario.model().withFreeRemote()) : scenario;
    }

    /** All that decides its results, apart from the seed and the code. */
    record Text(String yaml, boolean freeRemote) implements Serializable {
        private Object readResolve() {
            return new Setup(() -> Input.parse("scenario.yaml", yaml), freeRemote);
        }
    }

    Text text() {
        return new Text(input().toYaml(), freeRemote);
    }

    private Object writeReplace() {
        return text();
    }
}
