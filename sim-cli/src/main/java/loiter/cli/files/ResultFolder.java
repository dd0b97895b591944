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

    /** Follows the name of a folder of results within this one, whose checksum is that of its manifest. */
    private static final String INNER = "/";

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

    /** Takes a folder whose results will be these folders within it. Each is to be committed before this one is. */
    public static ResultFolder around(Path folder, List<String> innerFolders) {
        return open(folder, innerFolders.stream().map(name -> name + INNER).toList());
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
        earlierFolders().forEach(inner -> open(inner, List.of()).close());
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
            for (String name : names) {
                if (name.endsWith(INNER)) {
                    checksums.put(name, Checksums.of(folder.resolve(name).resolve(Manifest.NAME)));
                }
            }
            for (Path old : earlierResults()) {
                Files.delete(old);
            }
            for (Path old : earlierFolders()) {
                clear(old);
            }
            manifest.write(checksums);
            for (Path draft : list(drafts)) {
                Files.move(draft, folder.resolve(draft.getFileName()));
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

    /** The inner folders that the commit will clear. One that another command has written to since is no longer ours. */
    private List<Path> earlierFolders() throws IOException {
        Map<String, String> written = manifest.read();
        List<Path> folders = new ArrayList<>();
        for (Path inner : list(folder)) {
            String name = inner.getFileName() + INNER;
            if (written.containsKey(name)
                    && names.stream().noneMatch(name::equalsIgnoreCase)
                    && Files.isDirectory(inner, NOFOLLOW_LINKS)
                    && Files.isRegularFile(inner.resolve(Manifest.NAME), NOFOLLOW_LINKS)
                    && Checksums.of(inner.resolve(Manifest.NAME)).equals(written.get(name))) {
                folders.add(inner);
            }
        }
        return folders;
    }

    private static void clear(Path inner) throws IOException {
        try (ResultFolder results = open(inner, List.of())) {
            results.commit();
        }
        if (list(inner).isEmpty()) {
            Files.delete(inner);
        }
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
