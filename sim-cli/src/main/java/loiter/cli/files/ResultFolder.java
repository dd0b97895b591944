package loiter.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import loiter.scenario.InputException;

/**
 * The folder that {@code --out} names. Files are drafted out of sight, and {@link #commit} puts them in the place of
 * the earlier results. Until then, whatever happens, the folder shows what it showed before.
 */
public final class ResultFolder implements AutoCloseable {
    private static final String DRAFTS = ".loiter-drafts";
    private static final String JOURNAL = ".loiter-journal";

    private final Path folder;
    private final Path drafts;
    private final List<String> names;
    private final boolean existed;
    private final Manifest manifest;
    private final List<OutputStream> streams = new ArrayList<>();
    private final OnInterrupt onInterrupt;
    private boolean released;

    /** Takes the folder for files of these names, or refuses it before any work is done for it. */
    public static ResultFolder open(Path folder, List<String> names) {
        if (Files.exists(folder, NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
            throw new InputException(folder.toString(), "--out needs a folder, and this is a file");
        }
        try {
            ResultFolder result = new ResultFolder(folder, names);
            boolean ready = false;
            try {
                result.prepare();
                ready = true;
                return result;
            } finally {
                if (!ready) {
                    result.close();
                }
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private ResultFolder(Path folder, List<String> names) throws IOException {
        this.folder = folder;
        this.drafts = folder.resolve(DRAFTS);
        this.names = names;
        existed = Files.isDirectory(folder);
        if (!existed) {
            Files.createDirectories(folder);
        }
        manifest = new Manifest(folder);
        onInterrupt = new OnInterrupt(this::release);
    }

    private void prepare() throws IOException {
        earlierResults();
        discardDrafts();
        Files.createDirectory(drafts);
    }

    /** Where an experiment notes its finished runs. It outlasts an interruption. */
    public Path journal() {
        return folder.resolve(JOURNAL);
    }

    /** Starts a file. The stream is unbuffered, and the folder closes it. */
    public synchronized OutputStream create(String name) {
        if (!names.contains(name)) {
            throw new IllegalArgumentException(name + " was not announced");
        }
        try {
            OutputStream stream = Files.newOutputStream(drafts.resolve(name));
            streams.add(stream);
            return stream;
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    public void write(String name, String text) {
        try {
            create(name).write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** The old files all go before the first new one comes, so not even a crash leaves some of each. */
    public synchronized void commit() {
        try {
            closeStreams();
            Map<String, String> checksums = new TreeMap<>();
            for (Path draft : list(drafts)) {
                checksums.put(draft.getFileName().toString(), Checksums.of(draft));
            }
            for (Path old : earlierResults()) {
                Files.delete(old);
            }
            manifest.write(checksums);
            for (String name : checksums.keySet()) {
                Files.move(drafts.resolve(name), folder.resolve(name));
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** The files that the commit will delete. Any other in its way is a problem. */
    private List<Path> earlierResults() throws IOException {
        Map<String, String> written = manifest.read();
        List<Path> results = new ArrayList<>();
        for (Path file : list(folder)) {
            String name = file.getFileName().toString();
            String checksum = written.get(name);
            if (checksum != null) {
                if (!Files.isRegularFile(file, NOFOLLOW_LINKS)
                        || !Checksums.of(file).equals(checksum)) {
                    throw inTheWay(file, "this result has been edited since Loiter wrote it");
                }
                results.add(file);
            } else if (names.stream().anyMatch(name::equalsIgnoreCase)) {
                throw inTheWay(file, "Loiter did not write this file");
            }
        }
        return results;
    }

    static InputException inTheWay(Path file, String why) {
        return new InputException(file.toString(), why + ", and will not replace it; move it or choose another --out");
    }

    @Override
    public void close() {
        try (onInterrupt) {
            try {
                closeStreams();
            } finally {
                release();
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private void closeStreams() throws IOException {
        for (OutputStream stream : streams) {
            stream.close();
        }
    }

    /** An interrupted run may still be writing, so this leaves the streams open. */
    private synchronized void release() {
        if (released) {
            return;
        }
        released = true;
        try {
            try (manifest) {
                discardDrafts();
            }
            if (!existed && list(folder).isEmpty()) {
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private void discardDrafts() throws IOException {
        if (Files.isDirectory(drafts, NOFOLLOW_LINKS)) {
            for (Path draft : list(drafts)) {
                Files.delete(draft);
            }
            Files.delete(drafts);
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private static UncheckedIOException failure(Path folder, IOException cause) {
        return new UncheckedIOException("cannot write to " + folder, cause);
    }
}
