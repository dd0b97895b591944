package loiter.eventlog.read;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import org.xerial.snappy.SnappyInputStream;

/** The compression of a file, which Spark names by its extension. */
final class Codec {
    static final String EXTENSIONS = ".zstd, .zst, .lz4, .lzf, .snappy, .gz or .zip";

    private static final int BUFFER_BYTES = 1 << 16;

    private Codec() {}

    /** Undoes each extension in turn, as in {@code app.lz4.inprogress.gz}. */
    static InputStream decode(String name, InputStream in) throws IOException {
        int dot = name.lastIndexOf('.');
        InputStream inner =
                switch (dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT)) {
                    case "inprogress", "compact" -> in;
                    case "zstd", "zst" -> new ZstdInputStreamNoFinalizer(in);
                    case "lz4" ->
                        LZ4BlockInputStream.newBuilder()
                                .withStopOnEmptyBlock(false)
                                .build(in);
                    case "lzf" -> new LZFInputStream(ChunkDecoderFactory.safeInstance(), in);
                    case "snappy" -> new SnappyInputStream(in);
                    case "gz" -> new GZIPInputStream(in, BUFFER_BYTES);
                    default -> null;
                };
        return inner == null ? in : decode(name.substring(0, dot), inner);
    }
}
