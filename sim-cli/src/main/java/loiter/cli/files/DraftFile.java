package loiter.cli.files;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** A single file that is written out of sight, and appears whole or not at all. */
public final class DraftFile implements Closeable {
    private final Path file;
    private final Path draft;
    private final OutputStream stream;

    public DraftFile(Path file) throws IOException {
        this.file = file;
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        draft = folder.resolve(".loiter-" + UUID.randomUUID());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        draft.toFile().deleteOnExit();
        stream = Files.newOutputStream(draft, CREATE_NEW);
    }

    public OutputStream stream() {
        return stream;
    }

    /** Fails if the file exists, unless the options say otherwise. */
    public void publish(CopyOption... options) throws IOException {
        stream.close();
        Files.move(draft, file, options);
    }

    @Override
    public void close() throws IOException {
        try (stream) {
            Files.deleteIfExists(draft);
        }
    }
}
