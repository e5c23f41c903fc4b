package dev.dryrack.analysis.accuracy;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.NvLink;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.node.ObjectNode;

/**
 * A value of the catalogue that {@link NcclFit} sets.
 *
 * @param start a round figure, the same for all GPUs
 * @param byGeneration whether it belongs to the GPU, and not to the network or the host
 */
record FittedValue(String pointer, double start, Unit unit, boolean byGeneration) {
    enum Unit {
        MICROSECONDS,
        BYTES,
        FRACTION,
        GIGABYTES_A_SECOND,
        /** A rate, given as a share of the line rate of all a GPU's NVLinks, with which its cores keep pace. */
        SHARE_OF_NVLINK
    }

    static final List<FittedValue> ALL = List.of(
            ofGpu("/channelBytes", 2048, Unit.BYTES),
            ofGpu("/copyBandwidth", 0.07, Unit.SHARE_OF_NVLINK),
            ofGpu("/nvlinkEfficiency", 0.9, Unit.FRACTION),
            ofGpu("/ll/start", 7, Unit.MICROSECONDS),
            ofGpu("/ll/nvlinkHop", 0.8, Unit.MICROSECONDS),
            ofGpu("/ll/channelBandwidth", 0.015, Unit.SHARE_OF_NVLINK),
            ofGpu("/ll/chunkOverhead", 0.2, Unit.MICROSECONDS),
            ofGpu("/ll128/start", 15, Unit.MICROSECONDS),
            ofGpu("/ll128/nvlinkHop", 1, Unit.MICROSECONDS),
            ofGpu("/ll128/channelBandwidth", 0.03, Unit.SHARE_OF_NVLINK),
            ofGpu("/ll128/chunkOverhead", 0.5, Unit.MICROSECONDS),
            ofGpu("/simple/start", 20, Unit.MICROSECONDS),
            ofGpu("/simple/nvlinkHop", 5, Unit.MICROSECONDS),
            ofGpu("/simple/channelBandwidth", 0.06, Unit.SHARE_OF_NVLINK),
            ofGpu("/simple/chunkOverhead", 0.7, Unit.MICROSECONDS),
            ofGpu("/nvls/start", 40, Unit.MICROSECONDS),
            ofGpu("/nvls/efficiency", 0.8, Unit.FRACTION),
            ofGpu("/nvls/chunkOverhead", 1, Unit.MICROSECONDS),
            ofGpu("/pointToPoint/start", 1.5, Unit.MICROSECONDS),
            ofGpu("/pointToPoint/channelBytes", 32768, Unit.BYTES),
            ofGpu("/pointToPoint/copyBandwidth", 0.07, Unit.SHARE_OF_NVLINK),
            new FittedValue("/nccl/ll/networkHop", 4, Unit.MICROSECONDS, false),
            new FittedValue("/nccl/ll128/networkHop", 8, Unit.MICROSECONDS, false),
            new FittedValue("/nccl/simple/networkHop", 16, Unit.MICROSECONDS, false),
            new FittedValue("/nccl/hostEfficiency", 0.5, Unit.FRACTION, false),
            new FittedValue("/nccl/pointToPoint/peerBandwidth", 25, Unit.GIGABYTES_A_SECOND, false),
            new FittedValue("/server/card/efaLatency", 20, Unit.MICROSECONDS, false));

    private static FittedValue ofGpu(String pointer, double start, Unit unit) {
        return new FittedValue("/nccl" + pointer, start, unit, true);
    }

    /** @param rounded to the three digits that a machine's file has */
    static ObjectNode overrides(Machine generation, double[] logFactors, boolean rounded) {
        NvLink nvlink =
                requireNonNull(generation.as(Cluster.TYPE, "").requireServer().nvlink());
        double lineRate = nvlink.maxLinks() * nvlink.bandwidth().bytesPerMicrosecond() / 1e3;
        ObjectNode overrides = Json.object();
        for (int i = 0; i < ALL.size(); i++) {
            FittedValue value = ALL.get(i);
            value.put(
                    overrides, new BigDecimal(value.scaled(logFactors[i], lineRate), new MathContext(rounded ? 3 : 9)));
        }
        return applied(generation.hardware(), overrides);
    }

    private double scaled(double logFactor, double lineRate) {
        // For a fraction it is the odds that are scaled, so that it never reaches 1 and sticks there.
        double factor = Math.exp(unit == Unit.FRACTION ? 3 * logFactor : logFactor);
        return unit == Unit.FRACTION
                ? start * factor / (start * factor + 1 - start)
                : start * factor * (unit == Unit.SHARE_OF_NVLINK ? lineRate : 1);
    }

    private void put(ObjectNode overrides, BigDecimal amount) {
        JsonPointer at = JsonPointer.compile(pointer);
        ObjectNode parent = overrides.withObject(at.head());
        String name = at.last().getMatchingProperty();
        switch (unit) {
            case MICROSECONDS -> parent.put(name, amount.toPlainString() + " us");
            case BYTES -> parent.put(name, Math.max(1, amount.intValue()));
            case FRACTION -> parent.put(name, amount.doubleValue());
            case GIGABYTES_A_SECOND, SHARE_OF_NVLINK -> parent.put(name, amount.toPlainString() + " GB/s");
        }
    }

    /** A machine with these values, apart from those of switches that reduce if it has none. */
    static Machine applied(Machine machine, ObjectNode values) {
        return machine.with(applied(machine.hardware(), values));
    }

    private static ObjectNode applied(ObjectNode hardware, ObjectNode values) {
        ObjectNode kept = values.deepCopy();
        if (hardware.at("/nccl/nvls").isMissingNode()) {
            kept.withObject("/nccl").remove("nvls");
        }
        return kept;
    }
}
