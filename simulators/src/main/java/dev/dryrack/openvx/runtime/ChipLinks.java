package dev.dryrack.openvx.runtime;

import dev.dryrack.engine.Engine;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Wiring;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.runtime.TileTurn.DmaTransfer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The chip's links in an engine: DDR, its ports, the NoC, and each cluster's way on to it and off it. The clusters' units are here too, since frames share both. */
final class ChipLinks {
    private final Manycore chip;
    private final Engine engine = new Engine();
    private final Wiring wiring;
    private final Route route = new Route();
    private final int[] portOf;

    // The first link of each kind. Ports and clusters have two each: towards the NoC, then from it.
    private final int ddr;
    private final int ports;
    private final int interfaces;
    private final int routers;

    private final ClusterUnit[] units;

    private long transfers;
    private long ddrBytes;
    private long peerBytes;

    ChipLinks(Manycore chip) {
        this.chip = chip;
        wiring = chip.noc().topology().wire(chip.clusters());
        List<Integer> sites = chip.ddr().ports();
        ddr = engine.addLink(chip.ddrRate());
        ports = engine.addLinks(2 * sites.size(), chip.linkRate());
        interfaces = engine.addLinks(2 * chip.clusters(), chip.linkRate());
        routers = engine.addLinks(wiring.links(), chip.linkRate());
        units = Stream.generate(ClusterUnit::new)
                .limit((long) ClusterUnit.UnitRole.values().length * chip.clusters())
                .toArray(ClusterUnit[]::new);
        portOf = new int[chip.clusters()];
        int[] users = new int[sites.size()];
        for (int cluster = 0; cluster < portOf.length; cluster++) {
            int from = cluster;
            portOf[cluster] = IntStream.range(0, sites.size())
                    .boxed()
                    .min(Comparator.<Integer>comparingInt(port -> users[port])
                            .thenComparingInt(port -> wiring.hops(from, sites.get(port))))
                    .orElseThrow();
            users[portOf[cluster]]++;
        }
    }

    Engine engine() {
        return engine;
    }

    ClusterUnit unit(int cluster, ClusterUnit.UnitRole role) {
        return units[role.ordinal() * chip.clusters() + cluster];
    }

    /** How long the busiest link, or the busiest cluster's cores, have been in use. No overlap can beat it. */
    double busiest() {
        return Math.max(
                Arrays.stream(busyTimes()).max().orElseThrow(),
                IntStream.range(0, chip.clusters())
                        .mapToDouble(cluster ->
                                unit(cluster, ClusterUnit.UnitRole.CORES).busyTime())
                        .max()
                        .orElseThrow());
    }

    long transfers() {
        return transfers;
    }

    void start(int cluster, DmaTransfer transfer, boolean get, Runnable done) {
        transfers++;
        int router = transfer.peer();
        int far = interfaces + 2 * router;
        route.clear();
        if (transfer.peer() == DmaTransfer.DDR) {
            router = chip.ddr().ports().get(portOf[cluster]);
            far = ports + 2 * portOf[cluster];
            route.add(ddr);
            ddrBytes += transfer.bytes();
        } else {
            peerBytes += transfer.bytes();
        }
        route.add(far + (get ? 0 : 1)).add(interfaces + 2 * cluster + (get ? 1 : 0));
        if (router != cluster) {
            wiring.route(get ? router : cluster, get ? cluster : router, routers, route);
        }
        engine.transfer(
                route,
                chip.load(transfer.bytes(), transfer.rows()),
                chip.dma().startup().microseconds(),
                done);
    }

    /** For each link, how long it has been busy so far. */
    double[] busyTimes() {
        return IntStream.range(0, engine.links()).mapToDouble(engine::busyTime).toArray();
    }

    double ddrBusySince(double[] earlier) {
        return engine.busyTime(ddr) - earlier[ddr];
    }

    /** Of the busiest link. */
    double nocBusySince(double[] earlier) {
        return IntStream.range(ports, engine.links())
                .mapToDouble(link -> engine.busyTime(link) - earlier[link])
                .max()
                .orElseThrow();
    }

    long ddrBytes() {
        return ddrBytes;
    }

    long peerBytes() {
        return peerBytes;
    }
}
