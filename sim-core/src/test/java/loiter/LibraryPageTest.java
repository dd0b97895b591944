package loiter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryPageTest {
    @Test
    void theExampleCompilesAndRuns(@TempDir Path folder) throws Exception {
        String page = Files.readString(BundledScenarios.ROOT.resolve("docs/library.md"));
        int start = page.indexOf("```java") + "```java".length();
        Path source =
                Files.writeString(folder.resolve("Example.java"), page.substring(start, page.indexOf("```", start)));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            System.setOut(new PrintStream(printed, true, UTF_8));
            String[] args = {BundledScenarios.FOLDER.resolve("hot-host.yaml").toString()};
            loader.loadClass("Example").getMethod("main", String[].class).invoke(null, (Object) args);
        } finally {
            System.setOut(console);
        }
        assertThat(printed.toString(UTF_8))
                .contains(
                        "makespan ",
                        "The winner is spark.locality.wait=0",
                        "The winner is no-delay",
                        "--conf spark.locality.wait");
    }
}
