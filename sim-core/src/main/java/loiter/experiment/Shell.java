package loiter.experiment;

import java.util.regex.Pattern;

/** Words for a command that the user will paste into a POSIX shell. */
public final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private Shell() {}

    /** Quotes the word unless it needs none. */
    public static String quote(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
