package loiter.eventlog.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import loiter.eventlog.Codec;
import loiter.scenario.InputException;
import org.jspecify.annotations.Nullable;

/** The files that make up one log, in the order in which they were written. */
final class Parts implements AutoCloseable {
    private static final Pattern ROLLING = Pattern.compile("events_(\\d{1,18})_.*");
    private static final Pattern DATABRICKS = Pattern.compile("eventlog(-\\d{4}-.*|\\..*)?");
    private static final int MAX_DEPTH = 4;

    private final Path log;
    private final @Nullable FileSystem archive;

    Parts(Path log) throws IOException {
        this.log = log;
        boolean isZip = name(log).toLowerCase(Locale.ROOT).endsWith(".zip") && !Files.isDirectory(log);
        try {
            this.archive = isZip ? FileSystems.newFileSystem(log) : null;
        } catch (ProviderNotFoundException e) {
            throw new IOException("it is no zip archive", e);
        }
    }

    List<Path> list() throws IOException {
        Path root = archive == null ? log : archive.getPath("/");
        for (int depth = 0; Files.isDirectory(root); depth++) {
            List<Path> entries = entries(root);
            List<Path> parts = entries.stream()
                    .filter(Parts::isPart)
                    .sorted(Comparator.comparingLong(Parts::position).thenComparing(Parts::name))
                    .toList();
            if (!parts.isEmpty()) {
                return fromLastCompacted(parts);
            }
            if (entries.size() != 1 || depth == MAX_DEPTH) {
                throw new InputException(log.toString(), notOneLog(entries));
            }
            root = entries.get(0);
        }
        return List.of(root);
    }

    static InputStream open(Path part) throws IOException {
        InputStream file = new BufferedInputStream(Files.newInputStream(part), 1 << 16);
        try {
            return Codec.decode(name(part), file);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** The number of a rolling folder's part, or {@link EventLog#UNKNOWN} for any other file. */
    static long number(Path part) {
        Matcher rolling = ROLLING.matcher(name(part));
        return rolling.matches() ? Long.parseLong(rolling.group(1)) : EventLog.UNKNOWN;
    }

    static boolean isCompacted(Path part) {
        return name(part).endsWith(".compact");
    }

    static String name(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(path -> !name(path).startsWith(".")
                            && !name(path).startsWith("appstatus_")
                            && !name(path).equals("__MACOSX"))
                    .sorted()
                    .toList();
        }
    }

    private static boolean isPart(Path path) {
        return !Files.isDirectory(path)
                && (number(path) != EventLog.UNKNOWN
                        || DATABRICKS.matcher(name(path)).matches());
    }

    /** Databricks dates each finished part, and the bare name is the one that it wrote last. */
    private static long position(Path part) {
        return name(part).startsWith("eventlog") && !name(part).startsWith("eventlog-") ? Long.MAX_VALUE : number(part);
    }

    /** A compacted part replaces those before it, which Spark may not have deleted yet. */
    private static List<Path> fromLastCompacted(List<Path> parts) {
        int first = parts.size() - 1;
        while (first > 0 && !isCompacted(parts.get(first))) {
            first--;
        }
        return parts.subList(first, parts.size());
    }

    private static String notOneLog(List<Path> entries) {
        if (entries.size() < 2) {
            return "holds no Spark event log";
        }
        return "holds " + entries.size() + " entries and is no rolling event log; name the log of one application"
                + " or attempt, such as " + name(entries.get(entries.size() - 1));
    }

    @Override
    public void close() throws IOException {
        if (archive != null) {
            archive.close();
        }
    }
}
