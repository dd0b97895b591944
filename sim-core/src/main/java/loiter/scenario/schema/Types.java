package loiter.scenario.schema;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import loiter.conf.InvalidValueException;
import loiter.scenario.Limits;
import loiter.scenario.Quantity;
import loiter.scenario.Spelling;
import loiter.scenario.yaml.Node;

/** The types of single values. */
public final class Types {
    public static final Type<String> TEXT = new Text();
    public static final Type<Boolean> FLAG = new Flag();
    public static final Type<Long> LONG = new Exact(Quantity.NUMBER, Long.MIN_VALUE, Long.MAX_VALUE);
    public static final Type<Long> DURATION = new Exact(Quantity.DURATION, 0, Limits.DURATION);
    public static final Type<Long> SIZE = new Exact(Quantity.SIZE, 0, Limits.BYTES);
    public static final Type<Double> RATE = new Amount(Quantity.RATE, 1, 1e18);
    public static final Type<Double> LINK_RATE = new Amount(Quantity.LINK_RATE, 1, 1e18);
    public static final Type<Double> FACTOR = new Amount(Quantity.NUMBER, 0, 1e6);
    public static final Type<Double> SHARE = new Amount(Quantity.NUMBER, 0, 1);

    private Types() {}

    public static Type<Integer> whole(int min, int max) {
        return new Whole(new Exact(Quantity.NUMBER, min, max));
    }

    public static Type<Double> amount(Quantity quantity, double min, double max) {
        return new Amount(quantity, min, max);
    }

    /** The name of something that was declared with {@link Reading#declare}. */
    public static Type<String> reference(String kind) {
        return new Reference(kind);
    }

    /** Constants that are read in any letter case and written in capitals, as Spark's are. */
    public static <E extends Enum<E>> Type<E> constants(E[] constants) {
        return new Word<>(List.of(constants), false);
    }

    /** Constants that are read in any letter case and written in small letters. */
    public static <E extends Enum<E>> Type<E> words(E[] constants) {
        return new Word<>(List.of(constants), true);
    }

    /** Throws {@link InvalidValueException} if the text is no word for yes or no. */
    public static boolean flagOf(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new InvalidValueException("expected true or false, not '" + text + "'");
        };
    }

    private static InvalidValueException outside(String text, boolean tooLow, String min, String max) {
        return new InvalidValueException(
                tooLow ? "must be at least " + min + ", not " + text : text + " is more than the limit of " + max);
    }

    private record Text() implements Type<String> {
        @Override
        public String read(Value value) {
            String text = value.text("a name");
            if (text.isEmpty()) {
                throw value.mismatch("a name");
            }
            return text;
        }

        @Override
        public Node write(String text) {
            return new Node.Scalar(text);
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.nullOr("string", "number");
        }
    }

    private record Reference(String kind) implements Type<String> {
        @Override
        public String read(Value value) {
            return value.reading().resolve(kind, TEXT.read(value));
        }

        @Override
        public Node write(String name) {
            return TEXT.write(name);
        }

        @Override
        public JsonSchema jsonSchema() {
            return TEXT.jsonSchema();
        }
    }

    private record Flag() implements Type<Boolean> {
        @Override
        public Boolean read(Value value) {
            return flagOf(value.text("true or false"));
        }

        @Override
        public Node write(Boolean flag) {
            return new Node.Scalar(flag.toString());
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.nullOr("boolean", "string");
        }
    }

    private record Word<E extends Enum<E>>(List<E> constants, boolean small) implements Type<E> {
        @Override
        public E read(Value value) {
            String text = value.text("a word");
            for (E constant : constants) {
                if (constant.name().equalsIgnoreCase(text.strip().replace('-', '_'))) {
                    return constant;
                }
            }
            List<String> words = constants.stream().map(this::spelling).toList();
            throw new InvalidValueException("expected one of " + String.join(", ", words) + ", not '" + text + "'"
                    + Spelling.suggestion(text, words));
        }

        private String spelling(E constant) {
            return small ? constant.name().toLowerCase(Locale.ROOT) : constant.name();
        }

        @Override
        public Node write(E constant) {
            return new Node.Scalar(spelling(constant));
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.oneOf(constants.stream().map(this::spelling).toList());
        }
    }

    /** A quantity in whole base units. A duration or a size is rounded to them, and a count must be whole. */
    private record Exact(Quantity quantity, long min, long max) implements Type<Long> {
        @Override
        public Long read(Value value) {
            boolean isCount = quantity == Quantity.NUMBER;
            String text = value.text(isCount ? "a whole number" : quantity.description());
            BigDecimal number = value.reading().parse(quantity, text);
            boolean tooLow = number.compareTo(BigDecimal.valueOf(min)) < 0;
            if (tooLow || number.compareTo(BigDecimal.valueOf(max)) > 0) {
                throw outside(text, tooLow, format(min), format(max));
            }
            if (isCount && !Quantity.isPlainlyWhole(number)) {
                throw value.mismatch("a whole number, in digits alone");
            }
            return number.setScale(0, RoundingMode.HALF_UP).longValue();
        }

        private String format(long number) {
            return quantity.format(BigDecimal.valueOf(number));
        }

        @Override
        public Node write(Long number) {
            return new Node.Scalar(format(number));
        }

        @Override
        public JsonSchema jsonSchema() {
            return TEXT.jsonSchema();
        }
    }

    private record Whole(Exact exact) implements Type<Integer> {
        @Override
        public Integer read(Value value) {
            return exact.read(value).intValue();
        }

        @Override
        public Node write(Integer number) {
            return new Node.Scalar(number.toString());
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.nullOr("integer", "string").between(exact.min(), exact.max());
        }
    }

    private record Amount(Quantity quantity, double min, double max) implements Type<Double> {
        @Override
        public Double read(Value value) {
            if (!(value.node() instanceof Node.Scalar scalar)) {
                throw value.mismatch(quantity.description());
            }
            double number = value.reading().parse(quantity, scalar.text()).doubleValue();
            if (number < min || number > max) {
                throw outside(scalar.text(), number < min, quantity.format(min), quantity.format(max));
            }
            return number;
        }

        @Override
        public Node write(Double number) {
            return new Node.Scalar(quantity.format(number));
        }

        @Override
        public JsonSchema jsonSchema() {
            return TEXT.jsonSchema();
        }
    }
}
