package loiter.cluster.cost;

import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import loiter.cluster.Application;
import loiter.cluster.lineage.LiveRdd;
import loiter.cluster.lineage.LiveShuffle;
import loiter.cluster.network.Network;
import loiter.cluster.network.Sources;
import loiter.engine.Agenda;
import loiter.engine.Time;
import loiter.scheduler.MapOutputs;

/** Where the bytes of each shuffle in use are, added up by host. */
final class ShuffleSources {
    /** What no reducer has asked for in this long is dropped. It can be worked out again. */
    private static final long KEPT_FOR = 60 * Time.SECOND;

    private final Network network;
    private final Agenda agenda;

    /** In order of use. */
    private final Map<LiveShuffle, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Entry {
        final long version;
        final Sources sources;
        long lastUse;

        Entry(long version, Sources sources) {
            this.version = version;
            this.sources = sources;
        }
    }

    ShuffleSources(Network network, Agenda agenda) {
        this.network = network;
        this.agenda = agenda;
    }

    /** The shuffle must be complete, and hold some bytes. */
    Sources of(LiveShuffle shuffle, Application app) {
        MapOutputs outputs = app.scheduler().outputsOf(shuffle);
        Entry entry = entries.get(shuffle);
        if (entry == null || entry.version != outputs.version()) {
            dropUnused();
            entry = new Entry(outputs.version(), addUp(shuffle.parent(), outputs, app));
            entries.put(shuffle, entry);
        }
        entry.lastUse = agenda.now();
        return entry.sources;
    }

    void forget(LiveShuffle shuffle) {
        entries.remove(shuffle);
    }

    private Sources addUp(LiveRdd maps, MapOutputs outputs, Application app) {
        Int2DoubleLinkedOpenHashMap byHost = new Int2DoubleLinkedOpenHashMap();
        for (int map = 0; map < maps.partitions(); map++) {
            long bytes = maps.outputBytes(map);
            if (bytes > 0) {
                byHost.addTo(app.executors().get(outputs.executorOf(map)).host(), (double) bytes);
            }
        }
        return network.sources(byHost.keySet().toIntArray(), byHost.values().toDoubleArray());
    }

    private void dropUnused() {
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (oldestFirst.hasNext() && oldestFirst.next().lastUse < agenda.now() - KEPT_FOR) {
            oldestFirst.remove();
        }
    }
}
