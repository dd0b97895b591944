package loiter.cluster.network;

/** A flow's crossing of one link, which it loads with its rate times the weight. */
final class Hop {
    final Flow flow;
    Link link;
    double weight;

    /** Its place among the link's hops. */
    int slot;

    Hop(Flow flow, Link link) {
        this.flow = flow;
        this.link = link;
    }
}
