package loiter.eventlog;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.LZFOutputStream;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import com.ning.compress.lzf.util.ChunkEncoderFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.xerial.snappy.SnappyInputStream;
import org.xerial.snappy.SnappyOutputStream;

/** The compression of a log's file, which Spark names by its extension. */
public final class Codec {
    private static final int BUFFER_BYTES = 1 << 16;

    private Codec() {}

    /** Undoes each extension in turn, as in {@code app.lz4.inprogress.gz}. */
    public static InputStream decode(String name, InputStream in) throws IOException {
        InputStream inner =
                switch (extension(name)) {
                    case "inprogress", "compact" -> in;
                    case "zstd", "zst" -> new ZstdInputStreamNoFinalizer(in).setContinuous(true);
                    case "lz4" ->
                        LZ4BlockInputStream.newBuilder()
                                .withStopOnEmptyBlock(false)
                                .build(in);
                    case "lzf" -> new LZFInputStream(new VanillaChunkDecoder(), in);
                    case "snappy" -> new SnappyBlocks(in);
                    case "gz" -> new GZIPInputStream(in, BUFFER_BYTES);
                    default -> null;
                };
        return inner == null ? in : decode(name.substring(0, name.lastIndexOf('.')), inner);
    }

    public static OutputStream encode(String name, OutputStream out) throws IOException {
        return switch (extension(name)) {
            case "inprogress", "compact" -> encode(name.substring(0, name.lastIndexOf('.')), out);
            case "zip" -> throw new IOException("an event log cannot be written as a zip archive; use .zstd");
            case "zstd", "zst" -> new ZstdOutputStreamNoFinalizer(out);
            case "lz4" -> new LZ4BlockOutputStream(out);
            case "lzf" -> new LZFOutputStream(ChunkEncoderFactory.safeInstance(), out);
            case "snappy" -> new SnappyOutputStream(out);
            case "gz" -> new GZIPOutputStream(out, BUFFER_BYTES);
            default -> out;
        };
    }

    private static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** Gives one block at a time, so that a cut block does not take the whole ones before it along. */
    private static final class SnappyBlocks extends SnappyInputStream {
        SnappyBlocks(InputStream in) throws IOException {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int wanted) throws IOException {
            return super.read(into, offset, Math.min(wanted, Math.max(1, available())));
        }
    }
}
