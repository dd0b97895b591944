package loiter.cli;

import static loiter.cli.Cli.loiter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.cli.terminal.Terminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UsageTest {
    static Set<String> commands() {
        return Main.commandLine(List.of()).getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyHelpHasAnExample(String command) {
        assertThat(loiter(command, "--help").succeeds().out()).contains("Example", "\n  loiter " + command);
        assertThat(loiter("help", command)).isEqualTo(loiter(command, "-h"));
        assertThat(loiter("--help").succeeds().out()).contains("\n  " + command + " ", "Example");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theManualNamesEveryOption(String command) throws IOException {
        String manual = Files.readString(Path.of("../docs/commands.md"));
        Main.commandLine(List.of(command))
                .getSubcommands()
                .get(command)
                .getCommandSpec()
                .options()
                .forEach(option -> assertThat(manual).contains(option.longestName()));
    }

    @Test
    void badUsageNamesTheLikelyWord() {
        loiter().isRefused("Commands:", "name a command");
        loiter("swep", "a.yaml").isRefused("unknown command 'swep'; did you mean 'sweep'?");
        loiter("run", "a.yaml", "--jsn").isRefused("did you mean '--json'?", "loiter run --help");
        loiter("run", "a.yaml", "--vary=seed=1,2").isRefused("--vary goes after", "sweep, tune");
        loiter("run").isRefused("INPUT");
        loiter("sweep", "a.yaml").isRefused("--vary");
        loiter("sweep", "a.yaml", "--vary", "seed=1,", "2").isRefused("one argument too many: '2'");
        loiter("run", "a.yaml", "--threads", "0").isRefused("--threads", "from 1 up");
        loiter("compare", "a.yaml", "--seeds", "ten").isRefused("--seeds", "'ten'");
        loiter("run", "a.yaml", "--by", "colour").isRefused("--by", "colour");
        loiter("policies", "--jars", "../pom.xml").isRefused("pom.xml is not a jar");
        loiter(
                        "policies",
                        "--jars",
                        Path.of(Test.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .getPath()))
                .isRefused("no policy is named in META-INF/services");
        loiter("policies", "--jars", "none.jar").isRefused("none.jar does not exist");
    }

    @Test
    void everyExampleIsListedWithItsQuestionAndPrintsAsItIs() throws IOException {
        assertThat(loiter("examples").succeeds().out()).containsPattern("(?s)hot-host .*\\?");
        assertThat(loiter("examples", "hot-host").out())
                .isEqualTo(Files.readString(Path.of("../scenarios/hot-host.yaml")));
        loiter("examples", "hot-hots").isRefused("did you mean 'hot-host'?");
    }

    @Test
    void theCommandsRehearsedForClassDataSharingSucceed() {
        assertThatCode(() -> Rehearsal.main(new String[0])).doesNotThrowAnyException();
    }

    @Test
    void listsThePolicies() {
        assertThat(loiter("policies").succeeds().out()).contains("delay");
    }

    @Test
    void outputThatCannotBeWrittenGetsOneLine() {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.execute(new Invocation(
                List.of("--help"),
                new Terminal(closed, false, Map.of()),
                new Terminal(err, false, Map.of()),
                Runners.LOCAL));
        assertThat(status).isEqualTo(1);
        assertThat(err.toString(StandardCharsets.UTF_8)).isEqualTo("error: cannot print the output: Broken pipe\n");
    }
}
