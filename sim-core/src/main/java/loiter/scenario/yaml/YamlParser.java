package loiter.scenario.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.Spelling;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds a tree from the events of a YAML parser, with aliases shared and {@code <<} merged. */
public final class YamlParser {
    static final String MERGE = "<<";

    private static final int NO_BREAK_SPACE = 0xA0;

    private final Parser events;
    private final boolean hasLines;
    private final List<Problem> problems;
    private final Map<String, Anchored> anchors = new HashMap<>();
    /** A large file repeats few texts, such as the names of hosts, so each is kept once. */
    private final Map<String, String> texts = new HashMap<>();

    private Place place;

    /** The values so far, if every alias were written out, and those of them that came through aliases. */
    private long values;

    private long aliasedValues;
    private int deepest;

    private record Anchored(Node node, long values, int height) {}

    private YamlParser(String text, Place start, List<Problem> problems) {
        // With a smaller buffer, the scanner copies a long token once for each refill.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.events = new ParserImpl(settings, new StreamReader(settings, text));
        this.hasLines = start.line() > 0;
        this.place = start;
        this.problems = problems;
    }

    /**
     * Reads the one document of a text.
     *
     * @param start the file with the line 1, or an option with the line 0
     * @param problems gets those that leave the rest readable
     * @throws InputException if the text is not YAML, or is beyond the limits
     */
    public static Node parse(String text, Place start, List<Problem> problems) {
        YamlParser parser = new YamlParser(text, start, problems);
        try {
            return parser.document();
        } catch (MarkedYamlEngineException e) {
            e.getProblemMark().ifPresent(parser::moveTo);
            throw parser.fatal("not valid YAML: " + e.getProblem() + parser.context(e) + noBreakSpace(text));
        } catch (ReaderException e) {
            String character = String.format(Locale.ROOT, "U+%04X", e.getCodePoint());
            parser.moveToLine(firstLineWith(e.getCodePoint(), text));
            throw parser.fatal("not valid YAML: it holds the control character " + character);
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw parser.fatal("not valid YAML: " + e.getMessage());
        }
    }

    private String context(MarkedYamlEngineException e) {
        Optional<Mark> start = e.getContextMark();
        return hasLines && start.isPresent()
                ? ", " + e.getContext() + " that starts on line " + (start.get().getLine() + 1)
                : "";
    }

    /** Text that was pasted from a page often has these, which look like spaces and are none to YAML. */
    private static String noBreakSpace(String text) {
        int line = firstLineWith(NO_BREAK_SPACE, text);
        return line == 0 ? "" : "; line " + line + " has a no-break space";
    }

    private static int firstLineWith(int character, String text) {
        return (int) text.substring(0, text.indexOf(character) + 1).lines().count();
    }

    private Node document() {
        Node document = new Node.Empty(false, place);
        events.next();
        while (events.next().getEventId() == Event.ID.DocumentStart) {
            Node next = node(null, 0);
            if (document instanceof Node.Empty) {
                document = next;
            } else if (!(next instanceof Node.Empty)) {
                place = next.place();
                throw fatal("a second document starts here, after '---'; a file holds one");
            }
            events.next();
        }
        return document;
    }

    /** The next node. The value of a key takes the key's place, which is where a user looks for it. */
    private Node node(@Nullable Place keyPlace, int depth) {
        NodeEvent event = (NodeEvent) events.next();
        moveTo(event.getStartMark().orElseThrow());
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias().getValue(), depth);
        }
        long valuesBefore = values++;
        int deepestBefore = deepest;
        deepest = 0;
        reach(depth);
        Place at = keyPlace == null ? place : keyPlace;
        Node node;
        if (event instanceof ScalarEvent scalar) {
            String text = texts.computeIfAbsent(scalar.getValue(), Function.identity());
            node = scalar.isPlain() ? Node.plain(text, at) : new Node.Scalar(text, at);
        } else {
            node = event.getEventId() == Event.ID.SequenceStart ? sequence(at, depth) : mapping(at, depth);
        }
        if (event.getAnchor().isPresent()) {
            anchors.put(event.getAnchor().get().getValue(), new Anchored(node, values - valuesBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node aliased(String name, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw fatal("no anchor &" + name + " is complete before this alias"
                    + Spelling.suggestion(name, new TreeSet<>(anchors.keySet())));
        }
        values += anchored.values();
        aliasedValues += anchored.values();
        if (aliasedValues > Limits.ALIASED_VALUES) {
            throw fatal("the aliases stand for " + Limits.exceeded("values", Limits.ALIASED_VALUES));
        }
        reach(depth + anchored.height());
        return anchored.node();
    }

    private void reach(int depth) {
        if (depth > Limits.NESTING) {
            throw fatal(Limits.exceeded("levels of nesting", Limits.NESTING));
        }
        deepest = Math.max(deepest, depth);
    }

    private Node sequence(Place at, int depth) {
        List<Node> items = new ArrayList<>();
        while (!events.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(null, depth + 1));
        }
        events.next();
        return new Node.Sequence(List.copyOf(items), at);
    }

    private Node mapping(Place at, int depth) {
        Map<String, Node> entries = new LinkedHashMap<>();
        Map<String, Place> written = new HashMap<>();
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            boolean isPlain = events.peekEvent() instanceof ScalarEvent scalar && scalar.isPlain();
            if (!(node(null, depth + 1) instanceof Node.Scalar key)) {
                throw fatal("a key must be text; put it in quotes if it is meant as such");
            }
            Node value = node(key.place(), depth + 1);
            if (isPlain && key.text().equals(MERGE)) {
                merge(value, entries);
                continue;
            }
            entries.put(key.text(), value);
            Place earlier = written.putIfAbsent(key.text(), key.place());
            if (earlier != null && problems.size() < Limits.PROBLEMS) {
                String where = hasLines ? ", first on line " + earlier.line() : "";
                problems.add(key.place().problem(key.text(), "the key is given twice" + where + "; keep one"));
            }
        }
        events.next();
        return new Node.Mapping(entries, at);
    }

    private void merge(Node merged, Map<String, Node> entries) {
        for (Node source : merged instanceof Node.Sequence list ? list.items() : List.of(merged)) {
            if (!(source instanceof Node.Mapping mapping)) {
                throw fatal("<< takes a mapping or a list of them, such as <<: *defaults");
            }
            mapping.entries().forEach(entries::putIfAbsent);
        }
    }

    private void moveTo(Mark mark) {
        moveToLine(mark.getLine() + 1);
    }

    private void moveToLine(int line) {
        if (hasLines && line != place.line()) {
            place = new Place(place.file(), line);
        }
    }

    private InputException fatal(String message) {
        problems.add(place.problem("", message));
        return new InputException(problems);
    }
}
