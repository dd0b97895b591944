package loiter.scenario;

import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the word that a user probably meant. */
public final class Spelling {
    /** A hint is not worth a search of every host in a huge cluster, once for each problem. */
    private static final int MOST_WORDS = 20_000;

    private Spelling() {}

    /** The first of the words that need the fewest edits, ignoring case, if that is at most {@code maxEdits}. */
    public static Optional<String> nearest(String typed, Iterable<String> words, int maxEdits) {
        String lower = typed.toLowerCase(Locale.ROOT);
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(maxEdits);
        String best = null;
        int fewest = Integer.MAX_VALUE;
        Iterator<String> rest = words.iterator();
        for (int tried = 0; tried < MOST_WORDS && rest.hasNext(); tried++) {
            String word = rest.next();
            int edits = distance.apply(lower, word.toLowerCase(Locale.ROOT));
            if (edits >= 0 && edits < fewest) {
                best = word;
                fewest = edits;
            }
        }
        return Optional.ofNullable(best);
    }

    /** The end of a message: {@code "; did you mean 'lines'?"}, or nothing if no word is near. */
    public static String suggestion(String typed, Iterable<String> words) {
        return nearest(typed, words, Math.min(3, 1 + typed.length() / 4))
                .map(word -> "; did you mean '" + word + "'?")
                .orElse("");
    }
}
