package loiter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** The JVM says nothing about a name that matches no method, so a renaming would only make runs slower. */
    @Test
    void theMethodsThatItNamesExist() throws IOException, ClassNotFoundException {
        List<MatchResult> named = Pattern.compile(",(loiter[\\w.]+)::(\\w*)")
                .matcher(Files.readString(Path.of("src/dist/conf/jvm.options")))
                .results()
                .toList();
        assertThat(named).isNotEmpty();
        for (MatchResult method : named) {
            assertThat(Class.forName(method.group(1)).getDeclaredMethods())
                    .as(method.group())
                    .extracting(Method::getName)
                    .anyMatch(name -> method.group(2).isEmpty() || name.equals(method.group(2)));
        }
    }
}
