package loiter;

import java.nio.file.Path;

/** The checkout's {@code scenarios} folder. Tests run in their module's folder. */
public final class BundledScenarios {
    public static final Path ROOT = Path.of("..");
    public static final Path FOLDER = ROOT.resolve("scenarios");

    private BundledScenarios() {}

    public static Loiter open(String name) {
        return Loiter.open(FOLDER.resolve(name + ".yaml"));
    }
}
