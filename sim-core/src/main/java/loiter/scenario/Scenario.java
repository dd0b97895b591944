package loiter.scenario;

import java.util.List;
import loiter.conf.SparkVersion;
import org.jspecify.annotations.Nullable;

/**
 * A cluster, its data and the applications that run on it.
 *
 * @param rdds in order of declaration, which numbers the shuffles; a parent may follow its child
 * @param events in order of declaration, which breaks ties in time
 * @param recorded what the event log said, if the scenario comes from one
 */
public record Scenario(
        String name,
        long seed,
        SparkVersion sparkVersion,
        Cluster cluster,
        List<Dataset> datasets,
        List<Rdd> rdds,
        List<App> apps,
        List<Event> events,
        PolicyChoice policy,
        Model model,
        @Nullable Recorded recorded) {

    public Scenario withSeed(long otherSeed) {
        return new Scenario(
                name, otherSeed, sparkVersion, cluster, datasets, rdds, apps, events, policy, model, recorded);
    }

    public Scenario withModel(Model otherModel) {
        return new Scenario(
                name, seed, sparkVersion, cluster, datasets, rdds, apps, events, policy, otherModel, recorded);
    }
}
