/**
 * Disks, NICs and rack uplinks, shared max-min fairly by the flows that cross them.
 *
 * <p>There is no global solve. Each flow is <em>held</em> by the link that limits it, and is a <em>guest</em> on its
 * other links, where its rate is <em>booked</em>. A link divides what its guests leave among the flows that it holds,
 * and claims any guest that is faster than those. When no link has anything to claim, the rates are max-min fair.
 */
package loiter.cluster.network;
