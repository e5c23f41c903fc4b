package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;

/**
 * The time of one algorithm with one protocol, in its parts. All are in microseconds.
 *
 * @param byLinks what the busiest link needs
 * @param byChannels what the busiest GPU's channels need, during that same time
 * @param chunking the gaps between chunks, and filling the pipeline
 */
record Candidate(
        Layout layout,
        Protocol protocol,
        int channels,
        double start,
        double latency,
        double byLinks,
        double byChannels,
        double chunking,
        double copying) {

    static Candidate of(Nccl nccl, Layout layout, Protocol protocol, double bytes) {
        Nccl.Protocol costs = switch (protocol) {
            case LL -> nccl.ll();
            case LL128 -> requireNonNull(nccl.ll128());
            case SIMPLE, AUTO -> nccl.simple();
        };
        Layout.Hops hops = layout.hops();
        Layout.Volume volume = layout.volume();
        Time start = costs.start();
        Time gap = costs.chunkOverhead();
        ByteSize channelBytes = nccl.channelBytes();
        Bandwidth copy = nccl.copyBandwidth();
        if (layout.algorithm() == NcclAlgorithm.NVLS) {
            start = requireNonNull(nccl.nvls()).start();
            gap = requireNonNull(nccl.nvls()).chunkOverhead();
        } else if (layout.algorithm() == NcclAlgorithm.DIRECT) {
            start = new Time(start.microseconds() + nccl.pointToPoint().start().microseconds());
            channelBytes = nccl.pointToPoint().channelBytes();
            copy = nccl.pointToPoint().copyBandwidth();
        }
        double step = bytes * volume.perStep();
        double perPeer = Math.max(1, Math.ceil(step / (double) channelBytes.bytes()));
        int channels = layout.algorithm() == NcclAlgorithm.DIRECT && hops.network() == 0
                ? Math.min(nccl.peerChannels(), volume.peers() * channelsToPeer(nccl, layout.ranks(), step, perPeer))
                : (int) Math.min(
                        volume.peers() * perPeer, hops.network() > 0 ? nccl.networkChannels() : nccl.channels());
        double perChannel = bytes * volume.sent() / channels;
        double byLinks = bytes * layout.timePerByte() / costs.efficiency();
        double byChannels = perChannel / costs.channelBandwidth().bytesPerMicrosecond();
        double latency = hops.nvlink() * costs.nvlinkHop().microseconds()
                + hops.pcie() * costs.pcieHop().microseconds()
                + hops.network() * (costs.networkHop().microseconds() + hops.networkLatency());
        double chunking = chunking(
                hops.depth() * Math.max(byLinks, byChannels),
                gap.microseconds(),
                perChannel / (double) costs.chunk().bytes());
        double copying = bytes * volume.copied() / channels / copy.bytesPerMicrosecond();
        return new Candidate(
                layout, protocol, channels, start.microseconds(), latency, byLinks, byChannels, chunking, copying);
    }

    /**
     * A peer gets its even share of the channels, used or not, and more only for very large parts. So a sendrecv on
     * eight GPUs runs on 4 of 32 channels up to 64 MiB, and takes no longer for 128 or 256 MiB.
     */
    private static int channelsToPeer(Nccl nccl, int ranks, double bytes, double wanted) {
        int channels = (int) Math.min(wanted, Math.max(1, Integer.highestOneBit(nccl.peerChannels() / ranks)));
        while (bytes / channels > (double) nccl.pointToPoint().partBytes().bytes()
                && 2 * channels <= nccl.peerChannels()) {
            channels *= 2;
        }
        return channels;
    }

    /**
     * In k chunks, the gaps cost k * gap and filling the pipeline costs fill / k. NCCL shrinks its chunks to balance
     * the two, and cannot grow them past a slot of its buffer. That is why the rate rises so slowly with the size.
     */
    private static double chunking(double fill, double gap, double fewestChunks) {
        if (gap == 0) {
            return 0;
        }
        double chunks = Math.max(Math.max(1, fewestChunks), Math.sqrt(fill / gap));
        return (chunks - 1) * gap + fill / chunks;
    }

    double moving() {
        return Math.max(byLinks, byChannels);
    }

    double time() {
        return start + latency + moving() + chunking + copying;
    }
}
