package loiter;

import java.util.stream.Stream;
import loiter.input.Input;
import loiter.input.Setting;

/** Settings as they are typed after {@code --set}. */
public final class Typed {
    private Typed() {}

    /** Applies each {@code KEY=VALUE}, whether or not it can take effect. */
    public static Input with(Input input, String... settings) {
        return input.with(
                Stream.of(settings).map(text -> Setting.parse("--set", text)).toList());
    }
}
