package loiter.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.stream.Collectors;
import loiter.cli.terminal.Style.Span;

/** Standard output or standard error, in UTF-8. Unlike {@code System.out}, it reports a write that fails. */
public final class Terminal {
    public static final int COLUMNS = 100;

    private static final int LABEL_COLUMNS = 12;
    private static final String ERASE_LINE = "\033[K";

    private final Writer writer;
    private final boolean interactive;
    private final boolean colour;
    private boolean showsStatus;

    public Terminal(OutputStream stream, boolean interactive, Map<String, String> environment) {
        this.writer = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
        this.interactive = interactive && !"dumb".equals(environment.get("TERM"));
        this.colour =
                this.interactive && environment.getOrDefault("NO_COLOR", "").isEmpty();
    }

    public static Terminal standardOutput() {
        return standard(FileDescriptor.out, "loiter.terminal.out");
    }

    public static Terminal standardError() {
        return standard(FileDescriptor.err, "loiter.terminal.err");
    }

    /** The launcher sets the property where the stream is a terminal. */
    private static Terminal standard(FileDescriptor stream, String property) {
        return new Terminal(new FileOutputStream(stream), Boolean.getBoolean(property), System.getenv());
    }

    public void line(String text) {
        line(Style.PLAIN.of(text));
    }

    /** One line made of the spans, or an empty one. */
    public void line(Span... spans) {
        StringBuilder line = new StringBuilder();
        for (Span span : spans) {
            String text = Text.harmless(span.text());
            line.append(colour ? span.style().paint(text) : text);
        }
        write(line + "\n");
    }

    /** A document of several lines, such as JSON or YAML, with no wrapping. */
    public void lines(String text) {
        write(text.lines().map(Text::harmless).collect(Collectors.joining("\n", "", "\n")));
    }

    /** Prose, wrapped. */
    public void paragraph(Style style, String text) {
        Text.wrap(text, COLUMNS).forEach(line -> line(style.of(line)));
    }

    /** Text beside a label, wrapped under itself. An empty label continues the field before. */
    public void field(String label, String text) {
        field(Style.BOLD.of(label), text);
    }

    public void field(Span label, String text) {
        field(label, LABEL_COLUMNS, text);
    }

    /** Names, each with a text beside it. */
    public void definitions(Map<String, String> texts) {
        int longest = texts.keySet().stream().mapToInt(Text::width).max().orElse(0);
        texts.forEach((name, text) -> field(Style.BOLD.of(name), Math.min(longest + 2, COLUMNS / 2), text));
    }

    private void field(Span label, int indent, String text) {
        Span margin = Style.PLAIN.of(" ".repeat(Math.max(1, indent - Text.width(label.text()))));
        for (String line : Text.wrap(text, COLUMNS - indent)) {
            line(label, margin, Style.PLAIN.of(line));
            label = Style.PLAIN.of("");
            margin = Style.PLAIN.of(" ".repeat(indent));
        }
    }

    public void table(TextTable table) {
        table.lines().forEach(this::line);
    }

    boolean isInteractive() {
        return interactive;
    }

    /** A line that lasts until the next thing is written. */
    synchronized void status(String text) {
        write(text + "\r");
        showsStatus = true;
    }

    private synchronized void write(String text) {
        try {
            writer.write(showsStatus ? ERASE_LINE + text : text);
            showsStatus = false;
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot print the output", e);
        }
    }
}
