package loiter.eventlog.read;

import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import loiter.metrics.Units;
import loiter.scenario.InputException;
import org.xerial.snappy.SnappyError;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** Streams the lines of a log's parts into a {@link History}, and keeps what it can of a damaged one. */
final class LogReader {
    static final long MAX_LINE_BYTES = 512L << 20;

    /** How much of a file may pass without an event before it is taken for something else. */
    private static final int MAX_LINES_BEFORE_FIRST_EVENT = 100;

    private static final long MAX_BYTES_BEFORE_FIRST_EVENT = 16L << 20;

    private final JsonFactory factory =
            JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();
    private final Path log;
    private final History history;
    private final Set<String> damage = new LinkedHashSet<>();
    private boolean hasEvents;
    private boolean lastLineIsCut;
    private long linesRead;
    private long unreadableLines;
    private long nextRollover;

    LogReader(Path log) {
        this.log = log;
        this.history = new History(log.toString());
    }

    EventLog read() {
        try (Parts parts = new Parts(log)) {
            List<Path> all = parts.list();
            noteGaps(all);
            for (Path part : all) {
                readPart(part);
            }
        } catch (NoSuchFileException e) {
            throw new InputException(log.toString(), "no such file or folder");
        } catch (AccessDeniedException e) {
            throw new InputException(log.toString(), "permission denied");
        } catch (IOException e) {
            throw new InputException(log.toString(), "cannot be read as a Spark event log: " + e.getMessage());
        } catch (Lines.TooLong e) {
            throw hasEvents
                    ? new InputException(log.toString(), "has a line above the limit of 512 MiB")
                    : notAnEventLog();
        }
        if (!hasEvents) {
            throw notAnEventLog();
        }
        if (lastLineIsCut && unreadableLines == 1) {
            damage.add("its last line is cut off");
        } else if (unreadableLines > 0) {
            damage.add(Units.count(unreadableLines, "line") + " could not be read");
        }
        return history.finish(damage);
    }

    private void noteGaps(List<Path> parts) {
        Path first = parts.get(0);
        long last = Parts.number(parts.get(parts.size() - 1));
        if (Parts.isCompacted(first)) {
            damage.add("Spark has compacted it, which drops finished jobs");
        } else if (last > parts.size()) {
            damage.add("some of its rolled files are missing");
        }
    }

    private void readPart(Path part) throws IOException {
        try (InputStream in = Parts.open(part)) {
            Lines lines = new Lines(in);
            while (lines.next(hasEvents ? MAX_LINE_BYTES : MAX_BYTES_BEFORE_FIRST_EVENT)) {
                readLine(lines);
                if (!hasEvents && ++linesRead == MAX_LINES_BEFORE_FIRST_EVENT) {
                    throw notAnEventLog();
                }
            }
        } catch (FileSystemException unopened) {
            throw unopened;
        } catch (IOException | JacksonIOException | SnappyError | IndexOutOfBoundsException e) {
            // Decompressors tell of corrupt or cut data in each of these ways.
            if (!hasEvents) {
                throw new IOException(e.getMessage() == null ? "it ends too soon" : e.getMessage(), e);
            }
            damage.add("its compressed data is cut off or corrupt");
        }
    }

    private void readLine(Lines lines) throws IOException {
        Line line = null;
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), lines)) {
            if (parser.nextToken() == null) {
                return;
            }
            line = new Line(new Cursor(parser));
        } catch (JacksonException e) {
            if (e.getCause() instanceof IOException cause && !(cause instanceof CharConversionException)) {
                throw cause;
            }
        }
        if (line != null && !line.event.isEmpty()) {
            lines.allow(MAX_LINE_BYTES);
        }
        boolean isWhole = lines.skipRest();
        if (lines.isBlank()) {
            return;
        }
        lastLineIsCut = !isWhole;
        if (line == null || line.event.isEmpty() || lastLineIsCut) {
            unreadableLines++;
            return;
        }
        hasEvents |= line.event.contains("Listener");
        if (line.rollover != EventLog.UNKNOWN) {
            if (line.rollover > nextRollover) {
                damage.add("some of its rolled files are missing");
            }
            nextRollover = line.rollover + 1;
        }
        history.add(line);
    }

    private InputException notAnEventLog() {
        return new InputException(
                log.toString(),
                "is not a Spark event log, which has one JSON event on each line. A compressed log must end"
                        + " in .zstd, .zst, .lz4, .lzf, .snappy, .gz or .zip, and a scenario in .yaml");
    }
}
