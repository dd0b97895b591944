package loiter.cli.terminal;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jline.utils.WCWidth;

/** What characters do on a terminal. */
public final class Text {
    private Text() {}

    /** Spells out control characters and those that reverse the text after them, in a form that JSON and YAML read back. */
    public static String harmless(String text) {
        StringBuilder result = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                result.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                result.append(c);
            }
        }
        return result.toString();
    }

    /** The columns that the text takes once it is harmless. */
    static int width(String text) {
        return harmless(text).codePoints().map(WCWidth::wcwidth).sum();
    }

    /** Breaks the text at spaces. A word that is too long gets a line of its own. */
    static List<String> wrap(String text, int columns) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        int used = 0;
        for (String word : text.split(" ", -1)) {
            int width = width(word);
            if (used > 0 && used + width > columns) {
                lines.add(line.toString().stripTrailing());
                line.setLength(0);
                used = 0;
            }
            line.append(word).append(' ');
            used += width + 1;
        }
        lines.add(line.toString().stripTrailing());
        return lines;
    }
}
