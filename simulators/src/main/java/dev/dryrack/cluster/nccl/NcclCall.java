package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.fabric.Link;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One call of NCCL, timed with the quickest algorithm and protocol that it may take. */
public final class NcclCall {
    /**
     * A part of its time. The parts follow each other.
     *
     * @param pointer the machine's value that decides it
     */
    public record Part(String name, double time, String evidence, String pointer) {}

    @Doc("An algorithm and a protocol that NCCL could have taken.")
    public record Alternative(String algorithm, String protocol, double microseconds) {}

    private final Fabric fabric;
    private final Nccl nccl;
    private final double bytes;

    /** The quickest first. There are none for one rank. */
    private final List<Candidate> candidates;

    NcclCall(Fabric fabric, Nccl nccl, double bytes, List<Candidate> candidates) {
        this.fabric = fabric;
        this.nccl = nccl;
        this.bytes = bytes;
        this.candidates = candidates;
    }

    /** When it is alone, in microseconds. */
    public double time() {
        if (candidates.isEmpty()) {
            return parts().stream().mapToDouble(Part::time).sum();
        }
        return Math.max(launching(), best().time());
    }

    /** For a run beside other traffic. */
    public Flow asFlow() {
        if (candidates.isEmpty()) {
            return Flow.of(new Loads(fabric), time());
        }
        Candidate best = best();
        // A protocol's flags and a tree's waits keep the links from others too.
        return best.layout()
                .flow()
                .get()
                .scaled(best.byLinks() / best.layout().timePerByte(), time() - best.moving(), best.moving());
    }

    public List<Alternative> alternatives() {
        return candidates.stream()
                .map(one -> new Alternative(one.layout().algorithm().toString(), Names.of(one.protocol()), one.time()))
                .toList();
    }

    public int channels() {
        return candidates.isEmpty() ? 0 : best().channels();
    }

    /** The hops that the first byte takes, one after another. */
    public long hops() {
        return candidates.isEmpty() ? 0 : Math.round(best().layout().hops().all());
    }

    public Link limit() {
        return candidates.isEmpty()
                ? fabric.link(fabric.server().local(0).links()[0])
                : best().layout().limit();
    }

    /** What the links need, for the algorithm that loads them least. */
    public double bound() {
        return candidates.stream()
                .mapToDouble(one -> bytes * one.layout().timePerByte())
                .min()
                .orElse(0);
    }

    /** What takes longest, or else what forced a slower algorithm on it. */
    public Part largestPart() {
        Part largest = Collections.max(parts(), Comparator.comparingDouble(Part::time));
        return largest.name().equals("bandwidth")
                ? detour().map(detour -> new Part(detour.name, largest.time, detour.evidence, detour.pointer))
                        .orElse(largest)
                : largest;
    }

    /** Where the network's trunks made it take another algorithm than it would have: which link did, and what it took. */
    private Optional<Part> detour() {
        return candidates.stream()
                .min(Comparator.comparingDouble(this::timeIfUnblocked))
                .filter(wanted -> wanted.layout().algorithm() != best().layout().algorithm())
                .filter(wanted -> 1.01 * timeIfUnblocked(wanted) < best().time())
                .map(wanted -> new Part(
                        "shared links",
                        best().time() - timeIfUnblocked(wanted),
                        wanted.layout().limit() + " holds back "
                                + wanted.layout().algorithm() + ", and forced a change to "
                                + best().layout().algorithm(),
                        wanted.layout().limit().pointer()));
    }

    private double timeIfUnblocked(Candidate candidate) {
        return Candidate.of(nccl, candidate.layout().unblocked(), candidate.protocol(), bytes)
                .time();
    }

    public List<Part> parts() {
        Link limit = limit();
        if (candidates.isEmpty()) {
            double start = fabric.cluster().requireServer().gpu().start().microseconds();
            return List.of(
                    new Part("launch", start, "one copy", "/server/gpu/start"),
                    new Part("bandwidth", bytes / limit.rate(), limit.toString(), limit.pointer()));
        }
        Candidate best = best();
        Layout.Hops hops = best.layout().hops();
        String costs = "/nccl/" + Names.of(best.protocol());
        String channels = best.channels() + (best.channels() == 1 ? " channel" : " channels");
        String hop = hops.network() > 0 ? "/networkHop" : hops.pcie() > 0 ? "/pcieHop" : "/nvlinkHop";
        return Stream.of(
                        new Part("launch", best.start(), "starting the kernel", costs + "/start"),
                        new Part(
                                "one thread",
                                launching() - best.time(),
                                "launching " + fabric.ranksPerNode() + " kernels in turn",
                                "/nccl/launch"),
                        new Part("latency", best.latency(), hops() + (hops() == 1 ? " hop" : " hops"), costs + hop),
                        best.byLinks() >= best.byChannels()
                                ? new Part("bandwidth", best.byLinks(), limit.toString(), limit.pointer())
                                : new Part(
                                        "bandwidth",
                                        best.byChannels(),
                                        channels + " cannot fill " + limit,
                                        costs + "/channelBandwidth"),
                        new Part("chunks", best.chunking(), "filling the pipeline", costs + "/chunkOverhead"),
                        new Part(
                                "local copy",
                                best.copying(),
                                "a rank's own block, on " + channels,
                                "/nccl/copyBandwidth"))
                .filter(part -> part.time() > 0)
                .toList();
    }

    private double launching() {
        return nccl.oneThread() ? fabric.ranksPerNode() * nccl.launch().microseconds() : 0;
    }

    private Candidate best() {
        return candidates.get(0);
    }
}
