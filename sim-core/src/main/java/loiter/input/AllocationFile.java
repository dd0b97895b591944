package loiter.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import loiter.conf.Pool;
import loiter.conf.SchedulingMode;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import loiter.scenario.Spelling;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** A {@code fairscheduler.xml}. As in Spark, a value that cannot be read is a warning and takes its default. */
final class AllocationFile extends DefaultHandler {
    private static final List<String> PROPERTIES = List.of("schedulingMode", "weight", "minShare");

    private final String file;
    private final List<Problem> warnings;
    private final Map<String, Pool> pools = new LinkedHashMap<>();
    private final List<Element> poolElements = new ArrayList<>();
    private final Deque<Element> open = new ArrayDeque<>();
    private @Nullable Locator locator;

    private record Element(
            String tag, @Nullable String name, int line, StringBuilder text, Map<String, Element> children) {}

    private AllocationFile(String file, List<Problem> warnings) {
        this.file = file;
        this.warnings = warnings;
    }

    static List<Pool> read(Path file, List<Problem> warnings) {
        AllocationFile handler = new AllocationFile(file.toString(), warnings);
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            // Without a DOCTYPE there are no entities, external or nested.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.newSAXParser().parse(new ByteArrayInputStream(TextFile.bytes(file)), handler);
        } catch (SAXException | IOException e) {
            int line = e instanceof SAXParseException at ? Math.max(0, at.getLineNumber()) : 0;
            String reason = String.valueOf(e.getMessage());
            throw new InputException(new Problem(
                    file.toString(),
                    line,
                    "",
                    reason.contains("DOCTYPE")
                            ? "Loiter loads no DOCTYPE or entities; remove them"
                            : "not valid XML: " + reason));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
        if (handler.pools.isEmpty()) {
            warnings.add(new Problem(file.toString(), "the file has no <pool name=\"...\"> element"));
        }
        return List.copyOf(handler.pools.values());
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startElement(String uri, String localName, String tag, Attributes attributes) {
        int line = locator == null ? 0 : locator.getLineNumber();
        if (open.size() >= Limits.NESTING) {
            throw new InputException(new Problem(file, line, "", Limits.exceeded("levels of nesting", Limits.NESTING)));
        }
        Element element =
                new Element(tag, attributes.getValue("name"), line, new StringBuilder(), new LinkedHashMap<>());
        if (tag.equals("pool")) {
            poolElements.add(element);
        } else if (!open.isEmpty()) {
            open.element().children().put(tag, element);
        }
        open.push(element);
    }

    @Override
    public void characters(char[] text, int start, int length) {
        open.element().text().append(text, start, length);
    }

    @Override
    public void endElement(String uri, String localName, String tag) {
        open.pop();
    }

    @Override
    public void endDocument() {
        poolElements.forEach(this::addPool);
    }

    private void addPool(Element pool) {
        if (pool.name() == null || pool.name().isEmpty()) {
            warn(pool, "a pool without a name gets no jobs");
            return;
        }
        for (Element child : pool.children().values()) {
            if (!PROPERTIES.contains(child.tag())) {
                warn(child, "Spark does not read this element" + Spelling.suggestion(child.tag(), PROPERTIES));
            }
        }
        Function<String, SchedulingMode> mode = text -> SchedulingMode.valueOf(text.toUpperCase(Locale.ROOT));
        Pool read = new Pool(
                pool.name(),
                value(pool, "schedulingMode", mode, SchedulingMode.FIFO),
                value(pool, "weight", Integer::valueOf, 1),
                value(pool, "minShare", Integer::valueOf, 0));
        if (pools.put(read.name(), read) != null) {
            warn(pool, "there are two pools named '" + read.name() + "'; the later gets the jobs");
        }
    }

    private <T> T value(Element pool, String tag, Function<String, T> parser, T fallback) {
        Element child = pool.children().get(tag);
        if (child == null) {
            return fallback;
        }
        String text = child.text().toString().strip();
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            warn(child, "Spark cannot read '" + text + "', and uses " + fallback);
            return fallback;
        }
    }

    private void warn(Element element, String message) {
        if (warnings.size() < Limits.PROBLEMS) {
            warnings.add(new Problem(file, element.line(), element.tag(), message));
        }
    }
}
