package loiter.spark.reference;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/** Saves Spark from serializing each task that it launches, which no decision depends on. */
final class Unserialized extends SerializerInstance {
    static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    @Override
    public <T> ByteBuffer serialize(T task, ClassTag<T> type) {
        return NOTHING;
    }

    @Override
    public SerializationStream serializeStream(OutputStream out) {
        throw unused();
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassTag<T> type) {
        throw unused();
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> type) {
        throw unused();
    }

    @Override
    public DeserializationStream deserializeStream(InputStream in) {
        throw unused();
    }

    private static UnsupportedOperationException unused() {
        return new UnsupportedOperationException("no executor reads a simulated task");
    }
}
