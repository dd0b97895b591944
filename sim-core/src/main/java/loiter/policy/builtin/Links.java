package loiter.policy.builtin;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import loiter.conf.Locality;
import loiter.policy.Machines;

/** A driver's guess at the network: each disk, NIC and uplink is a queue of reads, served at its nominal rate. */
final class Links {
    private final Machines machines;
    private final Int2ObjectOpenHashMap<Host> hosts = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<Rack> racks = new Int2ObjectOpenHashMap<>();

    private record Host(Link disk, Link out, Link in, Rack rack) {}

    private record Rack(Link out, Link in) {}

    private static final class Link {
        final double millisPerByte;
        double busyUntil;

        /** The time of the reads whose attempts still run. The queue can be no longer, whatever the rate says. */
        double unfinished;

        Link(double rate) {
            millisPerByte = 1000 / rate;
        }
    }

    Links(Machines machines) {
        this.machines = machines;
    }

    /** The read of a task on the host, from the least busy of the nearest hosts that hold its data. */
    Read read(int[] holders, int host, long bytes) {
        Host to = host(host);
        Host from = host(holders[0]);
        for (int i = 1; i < holders.length; i++) {
            Host other = host(holders[i]);
            boolean isNear = other.rack.equals(to.rack);
            if (isNear == from.rack.equals(to.rack) ? other.out.busyUntil < from.out.busyUntil : isNear) {
                from = other;
            }
        }
        return from.rack.equals(to.rack)
                ? new Read(
                        bytes,
                        machines.rackOf(host) == Machines.NO_RACK ? Locality.ANY : Locality.RACK_LOCAL,
                        from.disk,
                        from.out,
                        to.in)
                : new Read(bytes, Locality.ANY, from.disk, from.out, to.in, from.rack.out, to.rack.in);
    }

    Read localRead(int host, long bytes) {
        return new Read(bytes, Locality.NODE_LOCAL, host(host).disk);
    }

    private Host host(int host) {
        Host known = hosts.get(host);
        if (known == null) {
            Rack rack = racks.computeIfAbsent(
                    machines.rackOf(host),
                    id -> new Rack(new Link(machines.uplinkRate()), new Link(machines.uplinkRate())));
            double nic = machines.nicRate(host);
            known = new Host(new Link(machines.diskRate(host)), new Link(nic), new Link(nic), rack);
            hosts.put(host, known);
        }
        return known;
    }

    /** A remote read, which may or may not be made. */
    static final class Read {
        final Locality level;
        private final double bytes;

        /** The disk comes first. */
        private final Link[] path;

        /** The time that it loses on the links, with all the reads that began in its round. */
        double delayAtLaunch;

        private Read(long bytes, Locality level, Link... path) {
            this.bytes = (double) bytes;
            this.level = level;
            this.path = path;
        }

        /** How long the reads before it keep its busiest link. */
        double queue(long now) {
            double longest = 0;
            for (Link link : path) {
                longest = Math.max(longest, link.busyUntil - (double) now);
            }
            return longest;
        }

        /** How much longer it would take than a read on the host that holds the data, which shares the disk's queue. */
        double delay(long now) {
            double longest = 0;
            for (Link link : path) {
                longest = Math.max(longest, Math.max(0, link.busyUntil - (double) now) + bytes * link.millisPerByte);
            }
            return longest - Math.max(0, path[0].busyUntil - (double) now) - bytes * path[0].millisPerByte;
        }

        void begin(long now) {
            for (Link link : path) {
                link.busyUntil = Math.max(link.busyUntil, (double) now) + bytes * link.millisPerByte;
                link.unfinished += bytes * link.millisPerByte;
            }
        }

        /** Called once all the reads of a round have begun. */
        void settle(long now) {
            delayAtLaunch = Math.max(0, queue(now) - bytes * path[0].millisPerByte);
        }

        void end(long now) {
            for (Link link : path) {
                link.unfinished -= bytes * link.millisPerByte;
                link.busyUntil = Math.min(link.busyUntil, (double) now + link.unfinished);
            }
        }
    }
}
