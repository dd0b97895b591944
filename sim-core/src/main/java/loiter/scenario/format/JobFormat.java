package loiter.scenario.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import loiter.scenario.Distribution;
import loiter.scenario.Job;
import loiter.scenario.Limits;
import loiter.scenario.Rdd;
import loiter.scenario.Spelling;
import loiter.scenario.schema.Distributions;
import loiter.scenario.schema.Draft;
import loiter.scenario.schema.Field;
import loiter.scenario.schema.ListOf;
import loiter.scenario.schema.Section;
import loiter.scenario.schema.Shape;
import loiter.scenario.schema.Types;
import loiter.scenario.schema.Value;
import loiter.scenario.yaml.Node;

/** The items of {@code jobs}. */
final class JobFormat {
    static final Shape SHAPE = new Shape("a job");

    private static final Field<String> NAME = SHAPE.field("name", Types.TEXT, "Its name; by default that of its RDD.");
    private static final Field<String> RDD = SHAPE.field("rdd", RddFormat.RDD_NAME, "The RDD that it computes.");
    private static final Field<Long> AT =
            SHAPE.field("at", Types.DURATION, 0L, "When it is submitted, from the start of its application.");
    private static final Field<List<String>> AFTER = SHAPE.field(
            "after",
            new ListOf<>(Types.TEXT),
            List.of(),
            "Jobs that must end first. After itself, one copy runs at a time.");
    private static final Field<Distribution> DELAY =
            SHAPE.field("delay", Distributions.DURATION, Distribution.ZERO, "The gap after those jobs.");
    private static final Field<Integer> COUNT =
            SHAPE.field("count", Types.whole(1, Limits.COPIES), 1, "How many copies are submitted.");
    private static final Field<Distribution> EVERY =
            SHAPE.field("every", Distributions.DURATION, Distribution.ZERO, "The gap from one copy to the next.");
    private static final Field<Distribution> BLOCKS = SHAPE.field(
            "blocks", Distributions.NUMBER, "Each copy reads only this many blocks of its input, chosen at random.");
    private static final Field<List<Integer>> PARTITIONS = SHAPE.field(
            "partitions",
            new ListOf<>(Types.whole(0, Limits.PARTITIONS)),
            "A list of the only partitions that it computes, numbered from 0.");
    private static final Field<Boolean> MAP_STAGE =
            SHAPE.field("mapStage", Types.FLAG, false, "It runs only the map side of the RDD's one shuffle.");
    static final Field<String> POOL = SHAPE.field("pool", Types.TEXT, "Its pool under the FAIR scheduler.");
    private static final Field<String> GROUP = SHAPE.field("group", Types.TEXT, "Its job group.");

    private JobFormat() {}

    /** Reads the jobs of one application. */
    static List<Job> read(List<Section> sections, Map<String, Rdd> rdds) {
        List<Job> jobs = new ArrayList<>();
        Map<String, Section> byName = new LinkedHashMap<>();
        Map<String, List<String>> waitsFor = new LinkedHashMap<>();
        for (Section section : sections) {
            Job job = read(section, rdds);
            jobs.add(job);
            if (byName.putIfAbsent(job.name(), section) != null && !job.name().isEmpty()) {
                section.at(NAME).problem("there are two jobs named '" + job.name() + "'; rename one, or use 'count'");
            }
            List<String> others = new ArrayList<>(job.after());
            others.remove(job.name());
            waitsFor.put(job.name(), others);
        }
        for (int i = 0; i < jobs.size(); i++) {
            for (String other : jobs.get(i).after()) {
                if (!byName.containsKey(other)) {
                    sections.get(i)
                            .at(AFTER)
                            .problem("there is no job '" + other + "'" + Spelling.suggestion(other, byName.keySet()));
                }
            }
        }
        Ancestry.parentsFirst(
                waitsFor,
                cycle -> Objects.requireNonNull(byName.get(cycle.get(0)))
                        .at(AFTER)
                        .problem("the job waits for itself, in the cycle " + String.join(" -> ", cycle)));
        return jobs;
    }

    private static Job read(Section section, Map<String, Rdd> rdds) {
        String rddName = section.require(RDD, "");
        Job job = new Job(
                section.get(NAME, rddName),
                rddName,
                section.get(AT),
                List.copyOf(new LinkedHashSet<>(section.get(AFTER))),
                section.get(DELAY),
                section.get(COUNT),
                section.get(EVERY),
                section.find(BLOCKS),
                section.find(PARTITIONS),
                section.get(MAP_STAGE),
                section.find(POOL),
                section.find(GROUP));
        section.excludes(BLOCKS, PARTITIONS);
        if (job.after().isEmpty()) {
            section.idle("it needs 'after'; 'at' gives a time", DELAY);
        }
        if (job.count() == 1) {
            section.idle("it needs a 'count' above 1", EVERY);
        }
        if ((job.every().mean() + job.delay().mean()) * (job.count() - 1) > Limits.DURATION) {
            section.at(COUNT).problem("the copies take more than the limit of ten years to arrive");
        }
        if (job.blocks() instanceof Distribution.Fixed fixed && (fixed.value() < 1 || fixed.value() % 1 != 0)) {
            section.at(BLOCKS).problem("must be a whole number of at least 1");
        }
        Rdd rdd = rdds.get(rddName);
        if (rdd != null && rdd.partitions() != RddFormat.UNKNOWN) {
            check(section, job, rdd);
        }
        return job;
    }

    private static void check(Section section, Job job, Rdd rdd) {
        if (job.mapStage() && rdd.shuffle().size() != 1) {
            section.at(MAP_STAGE)
                    .problem("needs an RDD with one 'shuffle' parent, and '" + rdd.name() + "' has "
                            + rdd.shuffle().size());
        }
        if (job.mapStage() && job.blocks() != null && rdd.cache() != null) {
            section.at(BLOCKS)
                    .problem("picks partitions of the cached '" + rdd.name() + "', which 'mapStage' does not compute");
        }
        List<Integer> partitions = job.partitions();
        if (partitions == null) {
            return;
        }
        Value at = section.at(PARTITIONS);
        if (!(at.node() instanceof Node.Sequence)) {
            at.problem(
                    "expected a list of partition numbers, such as [0, 1]; the number of partitions belongs to the RDD");
        } else if (job.mapStage()) {
            at.problem("cannot go with 'mapStage', which computes every map partition");
        } else if (partitions.stream().anyMatch(partition -> partition >= rdd.partitions())) {
            at.problem("'" + rdd.name() + "' has only the partitions 0 to " + (rdd.partitions() - 1));
        } else if (new HashSet<>(partitions).size() < partitions.size()) {
            at.problem("names a partition twice");
        }
    }

    static Draft write(Job job) {
        return new Draft()
                .put(NAME, job.name())
                .put(RDD, job.rdd())
                .put(AT, job.at())
                .put(AFTER, job.after())
                .put(DELAY, job.delay())
                .put(COUNT, job.count())
                .put(EVERY, job.every())
                .put(BLOCKS, job.blocks())
                .put(PARTITIONS, job.partitions())
                .put(MAP_STAGE, job.mapStage())
                .put(POOL, job.pool())
                .put(GROUP, job.group());
    }
}
