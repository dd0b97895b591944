package loiter.cli.terminal;

/** How a piece of text looks where there is colour. */
public enum Style {
    PLAIN(""),
    BOLD("1"),
    FAINT("2"),
    BAD("1;31"),
    GOOD("32"),
    CAUTION("33");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    /** A piece of a line. */
    public record Span(Style style, String text) {}

    public Span of(String text) {
        return new Span(this, text);
    }

    String paint(String text) {
        return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
