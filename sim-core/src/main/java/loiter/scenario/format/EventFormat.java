package loiter.scenario.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import loiter.conf.InvalidValueException;
import loiter.conf.SparkKeys;
import loiter.scenario.App;
import loiter.scenario.Cluster;
import loiter.scenario.Distribution;
import loiter.scenario.Event;
import loiter.scenario.Event.Action;
import loiter.scenario.Job;
import loiter.scenario.Limits;
import loiter.scenario.Model;
import loiter.scenario.Rdd;
import loiter.scenario.Spelling;
import loiter.scenario.schema.Distributions;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.JsonSchema;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Type;
import loiter.scenario.schema.Types;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;
import org.jspecify.annotations.Nullable;

/** The items of {@code events}. */
final class EventFormat {
    static final Shape SHAPE = new Shape("an event");

    /** As a target, asks for one to be drawn from the seed each time. */
    private static final String RANDOM = "random";

    private static final Field<Long> AT = SHAPE.field("at", Types.DURATION, 0L, "When it happens.");
    private static final Map<Action, Field<String>> TARGETS = new EnumMap<>(Action.class);
    private static final Map<Action, Field<Boolean>> FLAGS = new EnumMap<>(Action.class);

    static {
        TARGETS.put(
                Action.KILL_EXECUTOR,
                SHAPE.field("killExecutor", Types.TEXT, "The id of an executor that dies, or random."));
        TARGETS.put(Action.KILL_HOST, SHAPE.field("killHost", Types.TEXT, "A host that dies, or random."));
        TARGETS.put(Action.KILL_RACK, SHAPE.field("killRack", Types.TEXT, "A rack whose hosts die, or random."));
        FLAGS.put(Action.KILL_MASTER, SHAPE.field("killMaster", Types.FLAG, "With true, the standalone master dies."));
        TARGETS.put(
                Action.FAIL_TASK,
                SHAPE.field(
                        "failTask",
                        new OnExecutor(),
                        "The oldest attempt on an executor fails: {executor: ID}, or random."));
        TARGETS.put(Action.CANCEL_JOB, SHAPE.field("cancelJob", Types.TEXT, "The name of a job to cancel."));
        TARGETS.put(Action.CANCEL_GROUP, SHAPE.field("cancelGroup", Types.TEXT, "A job group to cancel."));
        TARGETS.put(Action.CANCEL_STAGE, SHAPE.field("cancelStage", Types.TEXT, "The id of a stage to cancel."));
        FLAGS.put(Action.CANCEL_ALL, SHAPE.field("cancelAll", Types.FLAG, "With true, every job is cancelled."));
        TARGETS.put(Action.UNPERSIST, SHAPE.field("unpersist", Types.TEXT, "A cached RDD to drop."));
    }

    private static final Field<Distribution> EVERY = SHAPE.field(
            "every", Distributions.DURATION, "It repeats, each time this long after at or the time before.");
    private static final Field<Integer> COUNT =
            SHAPE.field("count", Types.whole(0, Limits.COPIES), 1, "How often it happens.");
    private static final Field<Long> NOTICE = SHAPE.field(
            "notice", Types.DURATION, 0L, "How long a host is decommissioned before it dies, as a spot instance is.");
    private static final Field<Long> REPLACE = SHAPE.field(
            "replace", Types.DURATION, "How long after the loss a like host, or a new master, takes its place.");
    private static final Field<Boolean> SILENT = SHAPE.field(
            "silent", Types.FLAG, false, "The executor or host just stops answering, and is missed after a time-out.");
    private static final Field<String> APP =
            SHAPE.field("app", AppFormat.APP_NAME, "The application that it concerns; by default the first.");

    private static final Type<Integer> STAGE_ID = Types.whole(0, Integer.MAX_VALUE);

    private final Cluster cluster;
    private final Model model;
    private final boolean heedsNotice;
    private final Map<String, Rdd> rdds;
    private final Map<String, Set<String>> jobsByApp = new LinkedHashMap<>();
    private final Set<String> groups = new LinkedHashSet<>();

    private EventFormat(Cluster cluster, Model model, Map<String, Rdd> rdds, List<App> apps) {
        this.cluster = cluster;
        this.model = model;
        heedsNotice = apps.stream().anyMatch(app -> app.spark().get(SparkKeys.DECOMMISSION_ENABLED));
        this.rdds = rdds;
        for (App app : apps) {
            Set<String> names = new LinkedHashSet<>();
            jobsByApp.put(app.name(), names);
            for (Job job : app.jobs()) {
                names.add(job.name());
                if (job.group() != null) {
                    groups.add(job.group());
                }
            }
        }
    }

    static List<Event> read(
            List<Section> sections, Cluster cluster, Model model, Map<String, Rdd> rdds, List<App> apps) {
        EventFormat format = new EventFormat(cluster, model, rdds, apps);
        List<Event> events = new ArrayList<>();
        for (Section section : sections) {
            format.read(section).ifPresent(events::add);
        }
        return List.copyOf(events);
    }

    /** Empty for an event that is switched off, by a count of 0 or a flag that is false. */
    private Optional<Event> read(Section event) {
        List<Action> actions = Arrays.stream(Action.values())
                .filter(action -> event.has(field(action)))
                .toList();
        if (actions.isEmpty()) {
            event.lacks("an action, such as killExecutor, killHost or cancelJob");
            return Optional.empty();
        }
        Action action = actions.get(0);
        actions.stream().skip(1).forEach(other -> event.excludes(field(action), field(other)));
        Field<Boolean> flag = FLAGS.get(action);
        String app = event.find(APP);
        String target = flag == null ? target(event, action, app) : null;
        Distribution every = event.find(EVERY);
        int count = event.has(EVERY) ? event.require(COUNT, 1) : event.get(COUNT);
        if (count > 1 && !event.has(EVERY)) {
            event.lacks("'every' to happen more than once; 'every: 0' makes it all at once");
        } else if (every != null && every.mean() * count > Limits.DURATION) {
            event.at(COUNT).problem("the events take more than the limit of ten years");
        }
        if (action != Action.KILL_HOST && action != Action.KILL_RACK) {
            event.idle("only a host or a rack gets notice", NOTICE);
            if (action != Action.KILL_EXECUTOR) {
                event.idle("only an executor, a host or a rack falls silent", SILENT);
            }
            if (action != Action.KILL_MASTER) {
                event.idle("only a host, a rack or the master is replaced", REPLACE);
            }
        }
        if (event.get(NOTICE) > 0 && !heedsNotice) {
            event.at(NOTICE).warn("running executors ignore it unless " + SparkKeys.DECOMMISSION_ENABLED + " is true");
        }
        if (model.slowdown() != null) {
            event.idle("under model.slowdown, a loss is noticed at once", SILENT);
        }
        if (action == Action.KILL_MASTER && cluster.manager() != Cluster.Manager.STANDALONE) {
            event.at(field(action)).warn("has no effect unless cluster.manager is standalone");
        }
        Event read = new Event(
                event.get(AT),
                every,
                count,
                action,
                target,
                app,
                event.get(NOTICE),
                event.find(REPLACE),
                event.get(SILENT));
        return count == 0 || (flag != null && !event.get(flag, true)) ? Optional.empty() : Optional.of(read);
    }

    private static Field<?> field(Action action) {
        return Objects.requireNonNull(FLAGS.containsKey(action) ? FLAGS.get(action) : TARGETS.get(action));
    }

    private @Nullable String target(Section event, Action action, @Nullable String app) {
        Field<String> field = Objects.requireNonNull(TARGETS.get(action));
        String target = event.find(field);
        if (target == null) {
            return null;
        }
        Value at = event.at(field);
        try {
            return switch (action) {
                case KILL_EXECUTOR, FAIL_TASK -> target.equals(RANDOM) ? null : executor(at, target);
                case KILL_HOST -> target.equals(RANDOM) ? null : ClusterFormat.HOST_NAME.read(at);
                case KILL_RACK -> target.equals(RANDOM) ? null : ClusterFormat.RACK_NAME.read(at);
                case CANCEL_JOB -> job(target, app);
                case CANCEL_GROUP -> group(at, target);
                case CANCEL_STAGE -> STAGE_ID.read(at).toString();
                case UNPERSIST -> cachedRdd(at);
                case KILL_MASTER, CANCEL_ALL -> null;
            };
        } catch (InvalidValueException e) {
            at.problem(e.reason());
            return null;
        }
    }

    private String executor(Value at, String id) {
        if (!cluster.executors().isEmpty()) {
            return at.reading().resolve("executor", id);
        }
        if (!id.matches("0|[1-9][0-9]{0,8}")) {
            throw new InvalidValueException(
                    "expected the number that the manager gives an executor, or random, not '" + id + "'");
        }
        return id;
    }

    private String job(String name, @Nullable String app) {
        Set<String> names =
                app == null ? jobsByApp.values().iterator().next() : jobsByApp.getOrDefault(app, Set.of(name));
        if (!names.contains(name)) {
            String hint = app == null && jobsByApp.size() > 1 ? " in the first application; 'app' names another" : "";
            throw new InvalidValueException("there is no job '" + name + "'" + hint + Spelling.suggestion(name, names));
        }
        return name;
    }

    private String group(Value at, String name) {
        if (!groups.contains(name)) {
            at.warn("no job is in the group '" + name + "'" + Spelling.suggestion(name, groups));
        }
        return name;
    }

    private String cachedRdd(Value at) {
        String name = RddFormat.RDD_NAME.read(at);
        Rdd rdd = rdds.get(name);
        if (rdd != null && rdd.cache() == null) {
            at.warn("'" + name + "' is not cached");
        }
        return name;
    }

    static Draft write(Event event) {
        Draft draft = new Draft().put(AT, event.at(), null);
        Field<String> target = TARGETS.get(event.action());
        if (target == null) {
            draft.put(Objects.requireNonNull(FLAGS.get(event.action())), true);
        } else {
            draft.put(target, Objects.requireNonNullElse(event.target(), RANDOM));
        }
        return draft.put(EVERY, event.every())
                .put(COUNT, event.every() == null ? null : event.count(), null)
                .put(NOTICE, event.notice())
                .put(REPLACE, event.replace())
                .put(SILENT, event.silent())
                .put(APP, event.app());
    }

    /** The id of an executor, alone or under the key {@code executor}. */
    private static final class OnExecutor implements Type<String> {
        private final Shape shape = new Shape("a task to fail");
        private final Field<String> executor =
                shape.field("executor", Types.TEXT, "The id of its executor, or random.");

        @Override
        public String read(Value value) {
            return value.node() instanceof Node.Mapping
                    ? shape.read(value).require(executor, RANDOM)
                    : Types.TEXT.read(value);
        }

        @Override
        public Node write(String id) {
            return new Draft().put(executor, id).toNode();
        }

        @Override
        public Node set(@Nullable Node current, String path, Node value) {
            return shape.set(current, path, value);
        }

        @Override
        public JsonSchema jsonSchema() {
            return JsonSchema.either(shape.jsonSchema(), Types.TEXT.jsonSchema());
        }
    }
}
