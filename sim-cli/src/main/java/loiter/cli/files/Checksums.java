package loiter.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Tells whether a file is still as Loiter wrote it. This guards against accidents, so a CRC is enough. */
final class Checksums {
    private Checksums() {}

    /** Reads the rest of the stream. */
    static String of(InputStream stream) throws IOException {
        CheckedInputStream checked = new CheckedInputStream(stream, new CRC32C());
        long size = checked.transferTo(OutputStream.nullOutputStream());
        return HexFormat.of().toHexDigits((int) checked.getChecksum().getValue()) + "-" + size;
    }

    static String of(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            return of(stream);
        }
    }
}
