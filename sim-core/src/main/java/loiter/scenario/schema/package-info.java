/**
 * The kinds of value that a file can hold. A field is declared once with its {@link loiter.scenario.schema.Type}, and
 * reading, writing, merging, overriding, suggestions and the JSON Schema all follow from that.
 */
package loiter.scenario.schema;
