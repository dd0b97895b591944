package loiter.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import loiter.scenario.InputException;

/** The list of the files that Loiter wrote in a folder, with their checksums. Whoever holds it open has the folder. */
final class Manifest implements Closeable {
    static final String NAME = ".loiter";
    private static final String HEADING =
            "# The files that Loiter wrote here. It replaces only those that still match.\n";

    private final Path file;

    /** Closing any other channel to the file would drop the lock, so this one does all the reading and writing. */
    private final FileChannel channel;

    Manifest(Path folder) throws IOException {
        file = folder.resolve(NAME);
        channel = FileChannel.open(file, CREATE, READ, WRITE, NOFOLLOW_LINKS);
        if (!lock()) {
            channel.close();
            throw new InputException(
                    folder.toString(), "another Loiter command is writing there; wait, or choose another --out");
        }
    }

    private boolean lock() throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    /** Checksums by file name. */
    Map<String, String> read() throws IOException {
        String text = new String(Channels.newInputStream(channel.position(0)).readAllBytes(), UTF_8);
        if (!text.isEmpty() && !text.startsWith(HEADING)) {
            throw ResultFolder.inTheWay(file, "Loiter did not write this file");
        }
        Map<String, String> checksums = new TreeMap<>();
        for (String line : text.lines().skip(1).toList()) {
            int space = line.indexOf(' ');
            checksums.put(line.substring(space + 1), line.substring(0, Math.max(0, space)));
        }
        return checksums;
    }

    void write(Map<String, String> checksums) throws IOException {
        StringBuilder text = new StringBuilder(checksums.isEmpty() ? "" : HEADING);
        checksums.forEach((name, checksum) ->
                text.append(checksum).append(' ').append(name).append('\n'));
        Channels.newOutputStream(channel.position(0)).write(text.toString().getBytes(UTF_8));
        channel.truncate(channel.position());
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (channel.size() == 0) {
                Files.delete(file);
            }
        }
    }
}
