package loiter.scenario.yaml;

import java.io.StringWriter;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Prints a tree as people write YAML: the sections in blocks, and each small thing in them on one line. */
public final class YamlPrinter {
    private static final int WIDTH = 110;
    private static final int BLOCK_DEPTH = 2;
    private static final int VALUES_ON_A_LINE = 14;
    private static final int WORDS_IN_A_NAME = 3;
    private static final ImplicitTuple UNTAGGED = new ImplicitTuple(true, true);

    private final Emitter out;

    private static final class Text extends StringWriter implements StreamDataWriter {}

    private YamlPrinter(Emitter out) {
        this.out = out;
    }

    public static String print(Node root) {
        DumpSettings settings = DumpSettings.builder()
                .setWidth(WIDTH)
                .setIndicatorIndent(2)
                .setIndentWithIndicator(true)
                .build();
        Text text = new Text();
        Emitter out = new Emitter(settings, text);
        out.emit(new StreamStartEvent());
        out.emit(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        new YamlPrinter(out).node(root, 0);
        out.emit(new DocumentEndEvent(false));
        out.emit(new StreamEndEvent());
        return text.toString();
    }

    private void node(Node node, int depth) {
        if (node instanceof Node.Scalar scalar) {
            text(scalar.text());
        } else if (node instanceof Node.Empty empty) {
            scalar(empty.erases() ? "null" : "", ScalarStyle.PLAIN);
        } else if (node instanceof Node.Sequence sequence) {
            boolean block =
                    sequence.items().stream().anyMatch(item -> item instanceof Node.Mapping || isSentence(item));
            out.emit(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, style(block)));
            sequence.items().forEach(item -> node(item, depth + 1));
            out.emit(new SequenceEndEvent());
        } else if (node instanceof Node.Mapping mapping) {
            // In a flow mapping, the emitter would turn a missing value into empty text.
            boolean block = depth < BLOCK_DEPTH || size(mapping) > VALUES_ON_A_LINE;
            out.emit(new MappingStartEvent(Optional.empty(), Optional.empty(), true, style(block)));
            mapping.entries().forEach((key, value) -> {
                text(key);
                node(value, depth + 1);
            });
            out.emit(new MappingEndEvent());
        }
    }

    private static boolean isSentence(Node node) {
        return node instanceof Node.Scalar scalar
                && scalar.text().split(" ", WORDS_IN_A_NAME + 1).length > WORDS_IN_A_NAME;
    }

    /** The scalars in a node, counted no further than is needed to know that they do not fit a line. */
    private static int size(Node node) {
        Collection<Node> children;
        if (node instanceof Node.Sequence sequence) {
            children = sequence.items();
        } else if (node instanceof Node.Mapping mapping) {
            children = mapping.entries().values();
        } else {
            return node instanceof Node.Empty ? VALUES_ON_A_LINE + 1 : 1;
        }
        int size = 0;
        for (Iterator<Node> rest = children.iterator(); rest.hasNext() && size <= VALUES_ON_A_LINE; ) {
            size += size(rest.next());
        }
        return size;
    }

    private static FlowStyle style(boolean block) {
        return block ? FlowStyle.BLOCK : FlowStyle.FLOW;
    }

    private void text(String text) {
        boolean readsBack = Node.plain(text, Place.NOWHERE) instanceof Node.Scalar
                && !text.equals(YamlParser.MERGE)
                && text.chars().noneMatch(Character::isISOControl);
        scalar(text, readsBack ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
    }

    private void scalar(String text, ScalarStyle style) {
        out.emit(new ScalarEvent(Optional.empty(), Optional.empty(), UNTAGGED, text, style));
    }
}
