package loiter.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Set;
import loiter.cli.terminal.Style;
import loiter.cli.terminal.Terminal;
import loiter.metrics.Units;
import loiter.policy.PolicyException;
import loiter.scenario.InputException;
import loiter.scenario.Spelling;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user why a command failed. Only a fault in Loiter itself gets a stack trace. */
final class Failures {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    private Failures() {}

    /** Returns the exit status. */
    static int report(Throwable failure, Terminal err) {
        try {
            return explain(failure, err);
        } catch (UncheckedIOException nowhereToSaySo) {
            return FAILED;
        }
    }

    /** Threads and libraries wrap what they catch, so any of the causes may be the one that matters. */
    private static int explain(Throwable failure, Terminal err) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof ParameterException usage) {
                badUsage(usage, err);
                return BAD_INPUT;
            } else if (cause instanceof InputException input) {
                input.problems().forEach(problem -> error(problem.toString(), err));
                return BAD_INPUT;
            }
            String message = knownCause(cause);
            if (message != null) {
                error(message, err);
                return FAILED;
            }
        }
        error("this is a fault in Loiter " + Provenance.loiterVersion() + "; please report it with your input", err);
        err.lines(ExceptionUtils.getStackTrace(failure).replace("\t", "    "));
        return FAILED;
    }

    private static @Nullable String knownCause(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            long heap = Runtime.getRuntime().maxMemory();
            return "out of memory in a heap of " + Units.bytes((double) heap) + "; raise it, as in JAVA_OPTS=-Xmx"
                    + (2 * heap / (1 << 30) + 1) + "g, or make fewer runs at once with --threads";
        } else if (cause instanceof PolicyException) {
            return cause.getMessage();
        } else if (cause instanceof UncheckedIOException io && io.getCause() != null) {
            return io.getMessage() + ": " + reason(io.getCause());
        } else if (cause instanceof IOException io) {
            return "cannot write the results: " + reason(io);
        }
        return null;
    }

    /** These exceptions name the file and leave the reason to their type. */
    private static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (e instanceof FileAlreadyExistsException) {
            return e.getMessage() + " is in the way";
        }
        return String.valueOf(e instanceof FileSystemException about ? about.getReason() : e.getMessage());
    }

    private static void badUsage(ParameterException usage, Terminal err) {
        CommandSpec command = usage.getCommandLine().getCommandSpec();
        if (usage instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            error(unexpected(unmatched.getUnmatched().get(0), command), err);
        } else {
            error(String.valueOf(usage.getMessage()), err);
        }
        err.line("See '" + command.qualifiedName() + " --help'.");
    }

    private static String unexpected(String word, CommandSpec command) {
        if (!word.startsWith("-")) {
            Set<String> commands = command.subcommands().keySet();
            return commands.isEmpty()
                    ? "one argument too many: '" + word + "'"
                    : "unknown command '" + word + "'" + Spelling.suggestion(word, commands);
        }
        String option = word.split("=", 2)[0];
        List<String> owners = Main.commandLine(List.of()).getSubcommands().values().stream()
                .filter(other -> other.getCommandSpec().optionsMap().containsKey(option))
                .map(other -> other.getCommandName())
                .toList();
        return owners.isEmpty()
                ? "unknown option '" + option + "'"
                        + Spelling.suggestion(option, command.optionsMap().keySet())
                : option + " goes after one of these commands: " + String.join(", ", owners);
    }

    private static void error(String message, Terminal err) {
        err.line(Style.BAD.of("error: "), Style.PLAIN.of(message));
    }
}
