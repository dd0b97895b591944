package loiter.cli;

import java.util.List;
import loiter.cli.terminal.Terminal;

/** One use of the {@code loiter} command: its arguments and its surroundings. */
record Invocation(List<String> args, Terminal out, Terminal err, Runners runners) {}
