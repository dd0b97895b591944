package loiter.registry;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import loiter.conf.InvalidValueException;
import loiter.conf.SparkConf;
import loiter.engine.Time;
import loiter.policy.Parameter;
import loiter.policy.Policy;
import loiter.policy.PolicyException;
import loiter.policy.PolicyProvider;
import loiter.policy.Settings;
import loiter.policy.builtin.BuiltIn;
import loiter.scenario.Limits;
import loiter.scenario.PolicyChoice;
import loiter.scenario.Quantity;
import loiter.scenario.Spelling;
import loiter.scenario.schema.Types;

/** A scenario's choice of policy, with each parameter read as the kind of value that the policy declares. */
public record PolicySettings(PolicyChoice choice, SparkConf spark) implements Settings {
    /**
     * Makes the policy.
     *
     * @throws InvalidValueException if there is none of that name, or a parameter is wrong
     * @throws PolicyException if its provider fails
     */
    public Policy create() {
        PolicyProvider provider = provider(choice.name());
        choice.parameters().forEach((name, text) -> check(provider, name, text));
        try {
            return Objects.requireNonNull(provider.create(this), "its provider returned null");
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(choice.name() + " refuses its parameters: " + e.getMessage());
        } catch (Exception | LinkageError | AssertionError e) {
            throw new PolicyException(choice.name(), "could not be made", e);
        }
    }

    /** Throws {@link InvalidValueException} if there is no such policy. */
    public static PolicyProvider provider(String name) {
        return Policies.named(name).orElseThrow(() -> {
            List<String> names = Policies.names();
            String hint = Spelling.suggestion(name, names);
            return new InvalidValueException("there is no policy '" + name + "'"
                    + (hint.isEmpty() ? "; there are " + String.join(", ", names) + ", and those in --jars" : hint));
        });
    }

    /** Throws {@link InvalidValueException} if the policy has no such parameter, or the text is no value for it. */
    public static void check(PolicyProvider provider, String name, String text) {
        int position = namesOf(provider).indexOf(name);
        if (position < 0) {
            throw new InvalidValueException(
                    provider.name() + " has no parameter '" + name + "'" + hint(provider, name));
        }
        parse(provider.parameters().get(position).kind(), text);
    }

    private static String hint(PolicyProvider provider, String typed) {
        List<String> names = namesOf(provider);
        String suggestion = Spelling.suggestion(typed, names);
        if (!suggestion.isEmpty()) {
            return suggestion;
        }
        return BuiltIn.all().stream()
                .filter(other -> namesOf(other).contains(typed))
                .map(other -> "; it needs policy=" + other.name())
                .findFirst()
                .orElse(names.isEmpty() ? ", nor any other" : "; it has " + String.join(", ", names));
    }

    private static List<String> namesOf(PolicyProvider provider) {
        return provider.parameters().stream().map(Parameter::name).toList();
    }

    @Override
    @SuppressWarnings("unchecked") // each of Parameter's factories pairs a kind with its type
    public <T> T get(Parameter<T> parameter) {
        return (T) parse(parameter.kind(), choice.parameters().getOrDefault(parameter.name(), parameter.byDefault()));
    }

    private static Object parse(Parameter.Kind kind, String text) {
        return switch (kind) {
            case COUNT -> {
                BigDecimal count = Quantity.NUMBER.parse(text);
                require(
                        Quantity.isPlainlyWhole(count) && isWithin(count, Integer.MAX_VALUE),
                        "a whole number from 0 to " + Integer.MAX_VALUE,
                        text);
                yield Integer.valueOf(count.intValue());
            }
            case NUMBER -> {
                double number = Quantity.NUMBER.parse(text).doubleValue();
                require(Double.isFinite(number), "a smaller number", text);
                yield Double.valueOf(number);
            }
            case DURATION -> {
                BigDecimal millis =
                        Quantity.DURATION.parse(text).movePointLeft(6).stripTrailingZeros();
                require(
                        millis.scale() <= 0 && isWithin(millis, Limits.DURATION / Time.MILLISECOND),
                        "whole milliseconds, from 0 to 10 years",
                        text);
                yield Long.valueOf(millis.longValue());
            }
            case FLAG -> Boolean.valueOf(Types.flagOf(text));
        };
    }

    private static boolean isWithin(BigDecimal number, long most) {
        return number.signum() >= 0 && number.compareTo(BigDecimal.valueOf(most)) <= 0;
    }

    private static void require(boolean holds, String expected, String text) {
        if (!holds) {
            throw new InvalidValueException("expected " + expected + ", not '" + text + "'");
        }
    }
}
