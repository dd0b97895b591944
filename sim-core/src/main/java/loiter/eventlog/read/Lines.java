package loiter.eventlog.read;

import java.io.IOException;
import java.io.InputStream;

/** A stream that ends at each line break, so that a line can be parsed or skipped without being held in memory. */
final class Lines extends InputStream {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int lineEnd;
    private int limit;
    private boolean inLine;
    private long length;
    private long maxLength;
    private byte lastByte;

    /** A line is longer than its reader allowed. */
    static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Lines(InputStream in) {
        this.in = in;
    }

    /** Moves to the start of the next line, which may be so many bytes long. False at the end. */
    boolean next(long maxBytes) throws IOException {
        skipRest();
        length = 0;
        lastByte = 0;
        maxLength = maxBytes;
        if (position < limit) {
            findLineEnd();
        }
        inLine = position < limit || fill();
        return inLine;
    }

    void allow(long maxBytes) {
        maxLength = maxBytes;
    }

    /** Passes over what is left of the line, and tells whether it ends as a JSON object does. */
    boolean skipRest() throws IOException {
        while (hasMore()) {
            position = lineEnd;
        }
        return lastByte == '}';
    }

    /** Whether the line so far has had nothing but blanks. */
    boolean isBlank() {
        return lastByte == 0;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? buffer[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(wanted, lineEnd - position);
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        return count;
    }

    private boolean hasMore() throws IOException {
        while (inLine && position == lineEnd) {
            if (lineEnd < limit) {
                position++;
                inLine = false;
            } else {
                inLine = fill();
            }
        }
        return inLine;
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, in.read(buffer));
        findLineEnd();
        return limit > 0;
    }

    private void findLineEnd() {
        int end = position;
        while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
            end++;
        }
        lineEnd = end;
        length += end - position;
        if (length > maxLength) {
            throw new TooLong();
        }
        while (end > position && buffer[end - 1] >= 0 && buffer[end - 1] <= ' ') {
            end--;
        }
        lastByte = end > position ? buffer[end - 1] : lastByte;
    }
}
