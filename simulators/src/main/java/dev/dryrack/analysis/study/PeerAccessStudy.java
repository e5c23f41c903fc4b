package dev.dryrack.analysis.study;

import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.study.Lab.Setup;
import dev.dryrack.cluster.application.Application;
import dev.dryrack.cluster.copy.GpuP2p;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.units.ByteSize;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** After Ammendola et al.: when peer access to a GPU beats staging through its host. */
final class PeerAccessStudy {
    private static final String MACHINE = "apenet-fermi";
    private static final String READER = "/server/card/reader";
    private static final int LARGE = 4 << 20;
    private static final List<Integer> SIZES = Lab.range(32, LARGE, 2);
    private static final List<Integer> NODES = Lab.range(2, 64, 2);

    private final Setup copy;
    private final Setup mpi;
    private final Setup application;

    PeerAccessStudy(Lab lab) {
        copy = lab.setup(new GpuP2p(), MACHINE).with("source", "node0/gpu0").with("destination", "node1/gpu0");
        mpi = lab.setup(new MpiCollective(), MACHINE).with("nodes", 2).with("memory", "device");
        application = lab.setup(new Application(), MACHINE);
    }

    List<Claim> claims() {
        return List.of(generations(), latency(), crossover(), overMpi(), spinGlass(), search());
    }

    private static Setup peer(Setup setup) {
        return setup.with("path", "peer");
    }

    private static Setup staged(Setup setup) {
        return setup.with("path", "staged");
    }

    private Claim generations() {
        Setup fermi = peer(copy).with("bytes", LARGE);
        Setup aperture = fermi.overriding(READER, "protocol", "bar1");
        Setup kepler = aperture.overriding(READER, "bar1", "1.6 GB/s");
        return Claim.that(
                        "A Fermi GPU can be read quickly only by its peer protocol, and a Kepler also through its BAR1 aperture",
                        fermi.time() < aperture.time() / 5 && Claim.near(kepler.time(), fermi.time()),
                        "From GPU to GPU, Fermi gives %s GB/s by the protocol and %s through BAR1, and Kepler %s through BAR1",
                        fermi.metric("bandwidth"),
                        aperture.metric("bandwidth"),
                        kepler.metric("bandwidth"))
                .noting(
                        "The rates at which the card reads each GPU (1.5, 0.15 and 1.6 GB/s) are assumed inputs. The model adds that the"
                                + " receiving card then holds both quick cases to the same rate.")
                .showing(
                        "Copies between two nodes' GPUs. Kepler's line lies under that of Fermi's peer protocol",
                        Lab.SIZE,
                        "bandwidth (GB/s)",
                        List.of(
                                fermi.line("Fermi, peer protocol", "bytes", SIZES, "bandwidth"),
                                aperture.line("Fermi, BAR1", "bytes", SIZES, "bandwidth"),
                                kepler.line("Kepler, BAR1", "bytes", SIZES, "bandwidth")));
    }

    private Claim latency() {
        double peer = peer(copy).with("bytes", 32).time();
        double staged = staged(copy).with("bytes", 32).time();
        return Claim.that(
                        "Peer access halves the latency of a small message",
                        peer < 0.6 * staged,
                        "%s us against %s us staged",
                        peer,
                        staged)
                .published(
                        "8.2 us against 16.8 to 17.4 us (second hand)", Claim.near(peer, 8.2) && Claim.near(staged, 17))
                .noting("The machine's latencies were set from these figures, so their agreement is no validation.")
                .showing("One copy", Lab.SIZE, "time (us)", bothPaths(copy, "bytes", SIZES, "time"));
    }

    private Claim crossover() {
        Setup stream = mpi.with("operation", "stream");
        int streamed = lastWinOfPeer(stream);
        int single = lastWinOfPeer(copy);
        return Claim.that(
                        "Staging overtakes peer access on large messages",
                        streamed > 0 && streamed < LARGE,
                        "In a stream of messages it leads for good from between %s and %s. For one copy, from between %s and %s",
                        new ByteSize(streamed),
                        new ByteSize(2L * streamed),
                        new ByteSize(single),
                        new ByteSize(2L * single))
                .published(
                        "About 32 KB (assumed; not checked against the paper)",
                        streamed <= 32 << 10 && 2 * streamed >= 32_000)
                .noting(
                        "A bandwidth test streams its messages, and so hides the copies of one behind the transfer of another. A single copy"
                                + " pays for them in full, and crosses over later. That the paper streams is assumed. Near the crossover the paths"
                                + " are within a few percent of each other, so its place is not sharp: staging also leads just at MPI's eager limit.")
                .showing(
                        "A stream of MPI messages",
                        Lab.SIZE,
                        "bandwidth (GB/s)",
                        bothPaths(stream, "bytes", Lab.range(4 << 10, LARGE, 2), "bandwidth"));
    }

    private static int lastWinOfPeer(Setup setup) {
        return SIZES.stream()
                .filter(bytes -> peer(setup).with("bytes", bytes).time()
                        < staged(setup).with("bytes", bytes).time())
                .reduce(0, Math::max);
    }

    private Claim overMpi() {
        Setup message = peer(mpi).with("operation", "pingpong");
        ToDoubleFunction<Integer> added = bytes -> message.with("bytes", bytes).time()
                - peer(copy).with("bytes", bytes).time();
        double small = added.applyAsDouble(32);
        return Claim.that(
                        "MPI on top of RDMA adds little, so the gain of peer access reaches applications",
                        small > 0 && small < 0.1 * message.with("bytes", 32).time(),
                        "It adds %s us to an eager message of 32 B, and %s us to one of 64 KiB with its rendezvous",
                        small,
                        added.applyAsDouble(64 << 10))
                .noting("What MPI adds is the machine's assumed overheads.")
                .showing(
                        "What MPI adds to a copy by peer access",
                        Lab.SIZE,
                        "time (us)",
                        List.of(Lab.line("MPI less RDMA", SIZES, added)));
    }

    private Claim spinGlass() {
        Setup glass = application.with("application", "spin-glass");
        return Claim.that(
                        "A spin glass gains only once its blocks are too small to hide their halos",
                        Math.abs(gain(glass, 8)) < 0.1 && gain(glass, 64) > 1,
                        "Peer access saves %s%% of a step on 8 GPUs, and %s%% on 64",
                        gain(glass, 8),
                        gain(glass, 64))
                .showing(
                        "256^3 spins",
                        Lab.counting("GPUs"),
                        "saved by peer access (%)",
                        List.of(Lab.line("spin glass", NODES, nodes -> gain(glass, nodes))));
    }

    private Claim search() {
        Setup search = application.with("application", "bfs");
        return Claim.that(
                        "Breadth-first search cannot hide its exchanges, and gains once they are small",
                        gain(search, 4) < 0 && gain(search, 64) > 1,
                        "Peer access loses %s%% on 4 GPUs, and saves %s%% on 64",
                        -gain(search, 4),
                        gain(search, 64))
                .noting(
                        "The abstract gives no figures for the applications. Both are skeletons whose amounts are assumed.")
                .showing(
                        "2^20 vertices",
                        Lab.counting("GPUs"),
                        "saved by peer access (%)",
                        List.of(Lab.line("search", NODES, nodes -> gain(search, nodes))));
    }

    /** In percent of the staged time, to a hundredth. */
    private static double gain(Setup setup, int nodes) {
        return Math.rint(1e4
                        * (1
                                - peer(setup).with("nodes", nodes).time()
                                        / staged(setup).with("nodes", nodes).time()))
                / 100;
    }

    private static List<Chart.Series> bothPaths(Setup setup, String field, List<Integer> values, String metric) {
        return List.of(
                peer(setup).line("peer", field, values, metric), staged(setup).line("staged", field, values, metric));
    }
}
