package loiter.cluster.control;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import loiter.engine.Draws;
import org.jspecify.annotations.Nullable;

/** A set from which a member can be drawn, with each operation in constant time. Its order follows from its history. */
final class Roster<T> {
    private final List<T> members = new ArrayList<>();
    private final Object2IntOpenHashMap<T> places = new Object2IntOpenHashMap<>();

    void add(T member) {
        places.put(member, members.size());
        members.add(member);
    }

    void remove(T member) {
        if (places.containsKey(member)) {
            int place = places.removeInt(member);
            T last = members.remove(members.size() - 1);
            if (place < members.size()) {
                members.set(place, last);
                places.put(last, place);
            }
        }
    }

    /** A live view, which the caller must not change. */
    List<T> members() {
        return members;
    }

    /** Null if there are none. */
    @Nullable
    T draw(Draws draws, long index) {
        return members.isEmpty() ? null : members.get(draws.below(index, members.size()));
    }
}
