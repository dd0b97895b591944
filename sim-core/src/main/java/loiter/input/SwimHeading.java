package loiter.input;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import loiter.conf.InvalidValueException;

/** A job table's columns go by their position. A heading may use any words, but not ones that say otherwise. */
final class SwimHeading {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern NOT_SECONDS =
            Pattern.compile("[mnuµ]s|msecs?|(milli|micro|nano)(s|seconds?)?|mins?|minutes?|h|hours?");
    private static final Pattern NOT_BYTES = Pattern.compile("[kmgt]i?b|(kilo|mega|giga|tera)(bytes?)?");

    private SwimHeading() {}

    /** Throws {@link InvalidValueException} if the heading puts a column elsewhere, or gives it another unit. */
    static void check(List<String> cells) {
        List<List<String>> words = cells.stream()
                .map(cell -> WORD_BREAK
                        .splitAsStream(cell.replace("iB", "ib"))
                        .map(word -> word.toLowerCase(Locale.ROOT))
                        .toList())
                .toList();
        check(cells, words, SwimTable.SUBMIT, "submit", NOT_SECONDS);
        check(cells, words, SwimTable.INPUT, "input", NOT_BYTES);
        check(cells, words, SwimTable.SHUFFLE, "shuffle", NOT_BYTES);
    }

    private static void check(
            List<String> cells, List<List<String>> words, int column, String name, Pattern wrongUnit) {
        for (int other = 0; other < words.size() && !words.get(column).contains(name); other++) {
            if (words.get(other).contains(name) && !words.get(other).contains("gap")) {
                throw new InvalidValueException("the heading has '" + cells.get(other) + "' in column " + (other + 1)
                        + "; " + SwimTable.expectedColumns() + ", in that order");
            }
        }
        if (words.get(column).stream().anyMatch(wrongUnit.asMatchPredicate())) {
            throw new InvalidValueException(
                    "the heading '" + cells.get(column) + "' names another unit; " + SwimTable.expectedColumns());
        }
    }
}
