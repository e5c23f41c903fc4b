package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.hardware.Noise;
import dev.dryrack.cluster.nccl.NcclAlgorithm;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says why a call of NCCL took the time that it did. */
final class NcclReport {
    private static final int TRACED_CALLS = 16;

    private final CollectiveSpec spec;
    private final Fabric fabric;
    private final NcclCall call;

    /** Of one call. */
    private final List<NcclCall.Part> parts;

    NcclReport(CollectiveSpec spec, Fabric fabric, NcclCall call) {
        this.spec = spec;
        this.fabric = fabric;
        this.call = call;
        parts = new ArrayList<>(call.parts());
        Noise noise = fabric.cluster().noise();
        double delay = noise == null ? 0 : noise.delay(fabric.ranks(), call.hops(), call.time());
        if (delay > 0) {
            parts.add(new NcclCall.Part(
                    "noise", delay, "waiting for whichever of " + fabric.ranks() + " ranks is interrupted", "/noise"));
        }
    }

    double time() {
        return spec.repetitions()
                * parts.stream().mapToDouble(NcclCall.Part::time).sum();
    }

    void addTo(Outcome.Builder outcome) {
        parts.forEach(part -> outcome.share(part.name(), part.time() * spec.repetitions()));
        List<NcclCall.Alternative> all = call.alternatives();
        Optional<NcclCall.Alternative> taken = all.stream().findFirst();
        NcclCall.Part last = parts.get(parts.size() - 1);
        NcclCall.Part cause = last.time() > call.largestPart().time() ? last : call.largestPart();
        String chosen = taken.map(one -> " (" + one.algorithm() + ", " + one.protocol() + ")")
                .orElse("");
        outcome.bottleneck(cause.name() + ": " + cause.evidence() + chosen)
                .decidedBy(cause.pointer())
                .bound("the links, for the algorithm that loads them least", call.bound() * spec.repetitions(), time())
                .details(new CollectiveDetails(
                        taken.map(NcclCall.Alternative::algorithm).orElse(null),
                        all.isEmpty()
                                ? null
                                : spec.algorithm().equals(CollectiveSpec.AUTO) ? "being the quickest" : "the spec",
                        fabric.ranks(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        call.limit().name(),
                        null,
                        taken.map(NcclCall.Alternative::protocol).orElse(null),
                        all.isEmpty() ? null : call.channels(),
                        all.isEmpty() ? null : all,
                        null));

        if (all.isEmpty()) {
            outcome.warning("no link had any effect: one rank only copies its data");
        }
        taken.map(NcclCall.Alternative::algorithm)
                .filter(name ->
                        name.equals(NcclAlgorithm.NVLS.toString()) || name.equals(NcclAlgorithm.COLLNET.toString()))
                .ifPresent(name -> outcome.warning(
                        "with " + name + ", busBandwidth is not the rate of any link: the switches do the reducing"));
        if (spec.path() != CopyPath.AUTO) {
            outcome.warning(
                    "path had no effect: nccl follows the machine's server.peerAccess and server.gpuDirectRdma");
        }
        if (spec.fidelity() != Fidelity.AUTO || spec.segmentBytes() != null) {
            outcome.warning("fidelity and segmentBytes had no effect: nccl is costed as a pipeline of its own chunks");
        }
    }

    /** All GPUs go through the same parts, while the limiting link carries the data. */
    byte[] trace() {
        ChromeTrace trace = new ChromeTrace();
        double now = 0;
        for (int repetition = 0; repetition < Math.min(TRACED_CALLS, spec.repetitions()); repetition++) {
            for (NcclCall.Part part : parts) {
                trace.span("all ranks", "kernel", part.name(), now, now + part.time(), Map.of("why", part.evidence()));
                if (part.name().equals("bandwidth")) {
                    trace.span("links", call.limit().name(), spec.operation().toString(), now, now + part.time());
                }
                now += part.time();
            }
        }
        return trace.toJson();
    }
}
