package loiter.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import loiter.scenario.InputException;

/** A single YAML file whose first line, a comment, holds the checksum of the rest. */
public final class SignedFile {
    private static final String SIGNATURE =
            "# Written by Loiter, which will not replace it once you edit it. Checksum ";

    private final Path file;

    /** Refuses a file that could not be replaced, before any work is done for it. */
    public SignedFile(Path file) {
        this.file = file;
        requireReplaceable();
    }

    public void write(String yaml) {
        try (DraftFile draft = new DraftFile(file)) {
            String checksum = Checksums.of(new ByteArrayInputStream(yaml.getBytes(UTF_8)));
            draft.stream().write((SIGNATURE + checksum + "\n" + yaml).getBytes(UTF_8));
            requireReplaceable();
            draft.publish(ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file, e);
        }
    }

    private void requireReplaceable() {
        if (Files.exists(file, NOFOLLOW_LINKS) && !(Files.isRegularFile(file, NOFOLLOW_LINKS) && isAsWritten())) {
            throw new InputException(
                    file.toString(),
                    "already exists, and Loiter did not write it or it has been edited since; move it or choose another name");
        }
    }

    private boolean isAsWritten() {
        try (InputStream stream = new BufferedInputStream(Files.newInputStream(file))) {
            if (!new String(stream.readNBytes(SIGNATURE.length()), UTF_8).equals(SIGNATURE)) {
                return false;
            }
            StringBuilder stated = new StringBuilder();
            for (int c = stream.read(); c > ' '; c = stream.read()) {
                stated.append((char) c);
            }
            return Checksums.of(stream).contentEquals(stated);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file, e);
        }
    }
}
