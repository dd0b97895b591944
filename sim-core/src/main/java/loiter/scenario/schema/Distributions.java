package loiter.scenario.schema;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.doubles.DoubleLists;
import java.util.List;
import loiter.conf.InvalidValueException;
import loiter.scenario.Distribution;
import loiter.scenario.Limits;
import loiter.scenario.Quantity;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** A quantity that is one value, a list with a value for each index, or a mapping that names a distribution. */
public final class Distributions implements Type<Distribution> {
    public static final Distributions DURATION = new Distributions(Quantity.DURATION, Limits.DURATION);
    public static final Distributions SIZE = new Distributions(Quantity.SIZE, Limits.BYTES);
    public static final Distributions NUMBER = new Distributions(Quantity.NUMBER, Limits.BYTES);

    /** Beyond this ratio of p95 to median, the draws would be longer than any run. */
    private static final int WIDEST_LOGNORMAL = 10_000;

    private final Type<Double> one;
    private final Type<List<Double>> many;
    private final Shape shape = new Shape("a distribution");
    private final Field<List<Double>> uniform;
    private final Field<Double> exponential;
    private final Field<Section> lognormal;
    private final Field<Double> median;
    private final Field<Double> p95;
    private final Field<List<Double>> choice;
    private final Field<List<Double>> cycle;

    private Distributions(Quantity quantity, long max) {
        one = Types.amount(quantity, 0, (double) max);
        many = new ListOf<>(one);
        Shape tail = new Shape("a lognormal distribution");
        median = tail.field("median", one, "Half of the draws are below this.");
        p95 = tail.field("p95", one, "95% of the draws are below this.");
        uniform = shape.field("uniform", many, "Anywhere between two bounds.");
        exponential = shape.field("exponential", one, "The mean gap between independent arrivals.");
        lognormal = shape.field("lognormal", tail, "Mostly near the median, with a long tail.");
        choice = shape.field("choice", many, "One of these, each as likely as another.");
        cycle = shape.field("cycle", many, "These in turn, starting again after the last.");
    }

    @Override
    public Distribution read(Value value) {
        if (value.node() instanceof Node.Sequence) {
            return new Distribution.Each(values(value));
        }
        if (!(value.node() instanceof Node.Mapping mapping)) {
            return new Distribution.Fixed(one.read(value));
        }
        Section section = shape.read(value);
        if (mapping.entries().size() > 1) {
            throw new InvalidValueException("a distribution has one key, as in {uniform: [LOW, HIGH]}");
        } else if (section.has(uniform)) {
            return uniform(section.at(uniform));
        } else if (section.has(lognormal)) {
            return lognormal(section.section(lognormal));
        } else if (section.has(choice)) {
            return new Distribution.Choice(values(section.at(choice)));
        } else if (section.has(cycle)) {
            return new Distribution.Each(values(section.at(cycle)));
        } else if (!section.has(exponential)) {
            section.lacks("one of uniform, exponential, lognormal, choice and cycle");
        }
        return new Distribution.Exponential(section.get(exponential, 1.0));
    }

    /** As many as were written, with 0 for each bad one. */
    private DoubleList values(Value list) {
        int count = ListOf.items(list.node()).size();
        if (count == 0) {
            throw new InvalidValueException("needs at least one value");
        }
        DoubleArrayList values = new DoubleArrayList(many.read(list));
        values.size(count);
        return DoubleLists.unmodifiable(values);
    }

    private Distribution uniform(Value bounds) {
        int problems = bounds.reading().problemCount();
        DoubleList two = values(bounds);
        if (two.size() != 2
                || (two.getDouble(0) > two.getDouble(1)
                        && problems == bounds.reading().problemCount())) {
            throw new InvalidValueException("uniform takes two bounds, the lower first");
        }
        return new Distribution.Uniform(two.getDouble(0), two.getDouble(1));
    }

    private Distribution lognormal(Section section) {
        int problems = section.value().reading().problemCount();
        double middle = section.require(median, 1.0);
        double high = section.require(p95, middle);
        boolean wasRead =
                section.has(median) && problems == section.value().reading().problemCount();
        if (wasRead && (middle == 0 || high < middle || high > middle * WIDEST_LOGNORMAL)) {
            throw new InvalidValueException(
                    "the median must be above 0, and p95 from 1 to " + WIDEST_LOGNORMAL + " times the median");
        }
        return new Distribution.LogNormal(middle, high);
    }

    /** Reports a field that is a plain list, unless it has a value for each of some things. */
    public static void checkLength(Section section, Field<?> field, int count, String things) {
        if (section.has(field)
                && section.at(field).node() instanceof Node.Sequence list
                && !list.items().isEmpty()
                && list.items().size() != count) {
            section.at(field)
                    .problem(
                            "has " + list.items().size() + " values for " + count + " " + things
                                    + "; give one for each, or write {cycle: [...]}, {choice: [...]} or {uniform: [LOW, HIGH]}");
        }
    }

    /** Writes a field so that it passes {@link #checkLength}. */
    public static <T> void put(Draft draft, Field<T> field, @Nullable T value, int count) {
        if (value != null && !value.equals(field.fallback())) {
            Node node = field.type().write(value);
            boolean repeats = node instanceof Node.Sequence list && list.items().size() != count;
            draft.putNode(field, repeats ? Node.Mapping.of(NUMBER.cycle.name(), node) : node);
        }
    }

    @Override
    public Node write(Distribution distribution) {
        Draft draft = new Draft();
        if (distribution instanceof Distribution.Fixed fixed) {
            return one.write(fixed.value());
        } else if (distribution instanceof Distribution.Each each) {
            return many.write(each.values());
        } else if (distribution instanceof Distribution.Choice some) {
            draft.put(choice, some.values());
        } else if (distribution instanceof Distribution.Uniform range) {
            draft.put(uniform, List.of(range.low(), range.high()));
        } else if (distribution instanceof Distribution.LogNormal tailed) {
            draft.putSection(lognormal, new Draft().put(median, tailed.median()).put(p95, tailed.p95()));
        } else {
            draft.put(exponential, ((Distribution.Exponential) distribution).mean());
        }
        return draft.toNode();
    }

    /** Setting a part of another kind of distribution replaces the one that is there. */
    @Override
    public Node set(@Nullable Node current, String path, Node value) {
        if (current instanceof Node.Sequence && Character.isDigit(path.charAt(0))) {
            return many.set(current, path, value);
        }
        return shape.set(
                current != null && current.get(Mappings.firstStep(path)) != null ? current : null, path, value);
    }

    @Override
    public JsonSchema jsonSchema() {
        return JsonSchema.either(many.jsonSchema(), shape.jsonSchema());
    }
}
