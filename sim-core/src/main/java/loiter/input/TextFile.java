package loiter.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import loiter.scenario.InputException;
import loiter.scenario.Limits;
import loiter.scenario.Problem;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the small files that users write, and says in their words what goes wrong. */
final class TextFile {
    private TextFile() {}

    static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file.toString(), "this is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size, so the read is bounded too.
            byte[] bytes = Files.size(file) > Limits.FILE_BYTES ? null : in.readNBytes(Limits.FILE_BYTES + 1);
            if (bytes == null || bytes.length > Limits.FILE_BYTES) {
                throw new InputException(
                        file.toString(), "the file has " + Limits.exceeded("MiB", Limits.FILE_BYTES >> 20));
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new InputException(file.toString(), "no such file");
        } catch (AccessDeniedException e) {
            throw new InputException(file.toString(), "no permission to read it");
        } catch (IOException e) {
            throw new InputException(file.toString(), "cannot read it: " + e.getMessage());
        }
    }

    /** UTF-8, or whichever Unicode encoding a byte-order mark names. */
    static String text(Path file) {
        StringWriter text = new StringWriter();
        try (YamlUnicodeReader in = new YamlUnicodeReader(new ByteArrayInputStream(bytes(file)))) {
            in.transferTo(text);
        } catch (CharacterCodingException e) {
            throw new InputException(file.toString(), "the file is not UTF-8 text; save it with that encoding");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static List<String> lines(Path file) {
        List<String> lines = text(file).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).length() > Limits.LINE_LENGTH) {
                throw new InputException(new Problem(
                        file.toString(),
                        i + 1,
                        "",
                        "the line has " + Limits.exceeded("characters", Limits.LINE_LENGTH)));
            }
            if (lines.get(i).indexOf(0) >= 0) {
                throw new InputException(file.toString(), "the file is not UTF-8 text; save it with that encoding");
            }
        }
        return lines;
    }
}
