package loiter.eventlog.read;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Walks JSON forgivingly: a value that is not asked for is skipped, and one of the wrong type counts as missing. */
final class Cursor {
    /** Above any time or size that Spark writes, and small enough that sums of many cannot overflow. */
    private static final long MAX_NUMBER = 1L << 44;

    private final JsonParser parser;
    private String name = "";

    Cursor(JsonParser parser) {
        this.parser = parser;
    }

    /** Steps into the value if it is an object, whose fields must then all be visited with {@link #nextField}. */
    boolean enterObject() {
        return enter(JsonToken.START_OBJECT);
    }

    /** Steps into the value if it is an array, whose items must then all be visited with {@link #nextItem}. */
    boolean enterArray() {
        return enter(JsonToken.START_ARRAY);
    }

    private boolean enter(JsonToken start) {
        boolean matches = parser.currentToken() == start;
        if (matches) {
            parser.clearCurrentToken();
        }
        return matches;
    }

    boolean nextField() {
        parser.skipChildren();
        String next = parser.nextName();
        if (next == null) {
            return false;
        }
        name = next;
        parser.nextToken();
        return true;
    }

    boolean nextItem() {
        parser.skipChildren();
        JsonToken token = parser.nextToken();
        return token != null && token != JsonToken.END_ARRAY;
    }

    String name() {
        return name;
    }

    /** Empty if missing. */
    String text() {
        JsonToken token = parser.currentToken();
        return token.isScalarValue() && token != JsonToken.VALUE_NULL ? parser.getString() : "";
    }

    boolean flag() {
        return parser.currentToken() == JsonToken.VALUE_TRUE;
    }

    /** {@link EventLog#UNKNOWN} if missing, negative or absurd. */
    long number() {
        long value = parser.currentToken() == JsonToken.VALUE_NULL
                ? EventLog.UNKNOWN
                : parser.getValueAsLong(EventLog.UNKNOWN);
        return value < 0 || value > MAX_NUMBER ? EventLog.UNKNOWN : value;
    }

    /** 0 if missing. */
    long amount() {
        return Math.max(0, number());
    }

    int integer() {
        long value = number();
        return value > Integer.MAX_VALUE ? EventLog.UNKNOWN : (int) value;
    }

    List<Integer> integers() {
        IntList values = new IntArrayList(2);
        for (boolean array = enterArray(); array && nextItem(); ) {
            values.add(integer());
        }
        return values;
    }

    /** The text of one field of the value; empty if missing. */
    String textOf(String field) {
        String text = "";
        for (boolean object = enterObject(); object && nextField(); ) {
            if (name.equals(field)) {
                text = text();
            }
        }
        return text;
    }

    /** The amount in one field of the value; 0 if missing. */
    long amountOf(String field) {
        long amount = 0;
        for (boolean object = enterObject(); object && nextField(); ) {
            if (name.equals(field)) {
                amount = amount();
            }
        }
        return amount;
    }
}
