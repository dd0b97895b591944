package loiter.scenario.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loiter.scenario.Cluster.Host;
import loiter.scenario.Cluster.PinnedExecutor;
import loiter.scenario.Limits;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Types;
import org.jspecify.annotations.Nullable;

/** The items of {@code cluster.executors}. */
final class ExecutorFormat {
    static final Shape SHAPE = new Shape("an executor");

    private static final Field<String> ID =
            SHAPE.field("id", Types.TEXT, "Its id; by default its position in the list.");
    private static final Field<String> HOST = SHAPE.field("host", Types.reference("host"), "Where it runs.");
    static final Field<Integer> CORES =
            SHAPE.field("cores", Types.whole(1, Limits.CORES), "Its cores; by default those of its host.");
    private static final Field<Long> AT = SHAPE.field("at", Types.DURATION, 0L, "When it joins.");
    private static final Field<Long> UNTIL = SHAPE.field(
            "until", Types.DURATION, "From then on it is released as soon as it is idle, and its data is kept.");
    private static final Field<String> AT_STAGE = SHAPE.field(
            "atStage",
            Types.reference("RDD"),
            "'at' counts from the first submission of the stage that ends in this RDD.");
    private static final Field<String> UNTIL_STAGE =
            SHAPE.field("untilStage", Types.reference("RDD"), "The same for 'until'.");
    private static final Field<String> APP =
            SHAPE.field("app", AppFormat.APP_NAME, "Its application; by default the first.");

    private ExecutorFormat() {}

    static List<PinnedExecutor> read(List<Section> items, Map<String, Host> hosts, String firstApp) {
        List<PinnedExecutor> executors = new ArrayList<>();
        Set<List<String>> ids = new HashSet<>();
        for (Section item : items) {
            String id = item.get(ID, Integer.toString(executors.size()));
            String app = item.find(APP);
            item.value().reading().declare("executor", id);
            if (!ids.add(List.of(id, app == null ? firstApp : app))) {
                item.at(ID).problem("there are two executors with the id '" + id + "'");
            }
            String hostName = item.require(HOST, "");
            Host host = hosts.get(hostName);
            int hostCores = host == null ? 1 : host.cores();
            int cores = hostCores > 0 ? item.get(CORES, hostCores) : item.require(CORES, 1);
            long hostAt = host == null ? 0 : host.at();
            long at = item.get(AT, hostAt);
            if (at < hostAt) {
                item.at(AT).problem("is before its host joins");
            }
            Long until = item.find(UNTIL);
            if (until == null) {
                item.idle("it needs 'until'", UNTIL_STAGE);
            } else if (until < at && !item.has(AT_STAGE) && !item.has(UNTIL_STAGE)) {
                item.at(UNTIL).problem("is before it joins");
            }
            executors.add(new PinnedExecutor(
                    id, hostName, cores, at, item.find(AT_STAGE), until, item.find(UNTIL_STAGE), app));
        }
        return List.copyOf(executors);
    }

    static Draft write(PinnedExecutor executor, @Nullable Long hostJoins) {
        return new Draft()
                .put(ID, executor.id())
                .put(HOST, executor.host())
                .put(CORES, executor.cores())
                .put(AT, executor.at(), hostJoins)
                .put(AT_STAGE, executor.atStage())
                .put(UNTIL, executor.until())
                .put(UNTIL_STAGE, executor.untilStage())
                .put(APP, executor.app());
    }
}
