package loiter.scenario.schema;

import org.jspecify.annotations.Nullable;

/**
 * A key of a {@link Shape}.
 *
 * @param fallback what holds where the key is missing, and is therefore not written; null if that depends on more
 * @param description one sentence, for the JSON Schema
 */
public record Field<T>(String name, Type<T> type, @Nullable T fallback, String description) {}
