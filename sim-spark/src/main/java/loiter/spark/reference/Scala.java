package loiter.spark.reference;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import scala.collection.immutable.IndexedSeq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Conversions to and from Scala's collections, and a way into Spark's private members. */
final class Scala {
    static final ClassTag<Object> OBJECTS = ClassTag$.MODULE$.AnyRef();

    private Scala() {}

    static <T> IndexedSeq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toIndexedSeq();
    }

    static <T> IndexedSeq<T> none() {
        return seq(List.of());
    }

    static <T> List<T> list(scala.collection.Iterable<T> items) {
        return new ArrayList<>(CollectionConverters.asJavaCollection(items));
    }

    static Object read(Object owner, String field) {
        try {
            return FieldUtils.readField(owner, field, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static void write(Object owner, String field, Object value) {
        try {
            FieldUtils.writeField(owner, field, value, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
