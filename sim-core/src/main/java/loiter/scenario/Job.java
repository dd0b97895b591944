package loiter.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An action on an RDD, perhaps repeated.
 *
 * <p>The first copy is due at {@code at}, counted from the start of the application, and not before {@code delay} after
 * every copy of the other jobs in {@code after} has ended. Each further copy is due {@code every} after the one before
 * was due. A job that is after itself also waits until its previous copy has ended, plus {@code delay}.
 *
 * @param blocks how many blocks of its input each copy reads, chosen at random; all if null
 * @param partitions the partitions of the RDD to compute; all if null
 * @param mapStage whether the job only runs the map side of the RDD's one shuffle, as adaptive SQL does
 */
public record Job(
        String name,
        String rdd,
        long at,
        List<String> after,
        Distribution delay,
        int count,
        Distribution every,
        @Nullable Distribution blocks,
        @Nullable List<Integer> partitions,
        boolean mapStage,
        @Nullable String pool,
        @Nullable String group) {}
