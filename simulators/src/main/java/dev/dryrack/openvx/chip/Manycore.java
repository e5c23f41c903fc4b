package dev.dryrack.openvx.chip;

import dev.dryrack.machine.MachineType;
import dev.dryrack.network.Topology;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Frequency;
import dev.dryrack.units.Time;
import java.util.Collections;
import java.util.List;
import java.util.Map;

@Doc("Clusters of cores, each round a local memory that software manages, joined to each other and to DDR by a NoC.")
public record Manycore(
        @Doc("Compute clusters.") @Range(min = 1, max = 256) int clusters,

        @Doc("Cores of a cluster that run kernels.") @Range(min = 1, max = 1024)
        int coresPerCluster,

        @Doc("The cores' clock.") Frequency clock,

        @Doc("A cluster's memory.") @Range(min = 1024, max = 1 << 26)
        ByteSize localMemory,

        @Doc("The part of it that code, stacks and the runtime take.") @Default("0")
        ByteSize reservedMemory,

        @Doc("What it costs to share one kernel on one tile among a cluster's cores.")
        Time forkJoin,

        @Doc("One round of a barrier between clusters, of which n clusters need log2 n.")
        Time barrierRound,

        @Doc("The network on the chip.") Noc noc,
        @Doc("Each cluster's DMA engine.") Dma dma,
        @Doc("The memory off the chip.") Ddr ddr,

        @Doc("A core's cycles for each byte of the partial results that it combines.") @Range(min = 0, max = 1e6)
        double combineCyclesPerByte,

        @Doc("For each kernel, a core's cycles for a pixel of its output. Filters of any size are given at 3x3.")
        @Range(min = 0, max = 1e6)
        Map<String, Double> cyclesPerPixel) {

    public static final MachineType<Manycore> TYPE =
            new MachineType<>("manycore", Manycore.class, List.of("mppa2-bostan", "mppa3-coolidge"));

    public record Noc(
            @Doc("How the clusters' routers are joined.") Topology topology,

            @Doc("One link in one direction. A cluster and a DDR port each join their router by one.")
            Bandwidth linkBandwidth,

            @Doc("The part of that which carries data.") @Default("1") @Range(min = 0.01, max = 1)
            double efficiency) {}

    public record Dma(
            @Doc("From issuing a get or put until its bytes move.")
            Time startup,

            @Doc("What each row of a strided transfer costs, as bytes more to move.") @Default("0")
            ByteSize rowOverhead) {}

    public record Ddr(
            @Doc("Of all channels, shared by reads and writes.")
            Bandwidth bandwidth,

            @Doc("The part of that which is sustained.") @Default("1") @Range(min = 0.01, max = 1)
            double efficiency,

            @Doc("The clusters at whose routers DDR joins the NoC. Each cluster takes the nearest of the least used.")
            @Range(min = 0, max = 255)
            List<Integer> ports) {}

    public Manycore {
        if (reservedMemory.bytes() >= localMemory.bytes()) {
            throw new InvalidInputException(
                    "/reservedMemory",
                    "expected less than localMemory, which is " + localMemory + ", not " + reservedMemory);
        }
        if (ddr.ports().isEmpty() || ddr.ports().size() > 256 || Collections.max(ddr.ports()) >= clusters) {
            throw new InvalidInputException(
                    "/ddr/ports",
                    "expected 1 to 256 cluster numbers, each below " + clusters
                            + "; to use fewer clusters, set spec.clusters");
        }
        try {
            noc.topology().wire(clusters);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("/noc/topology", "has no room for " + clusters + " clusters");
        }
        List<String> kernels = Kernels.builtIn();
        for (String kernel : cyclesPerPixel.keySet()) {
            if (!kernels.contains(kernel)) {
                throw new InvalidInputException(
                        Violation.child("/cyclesPerPixel", kernel), Names.unknown("kernel", kernel, kernels));
            }
        }
    }

    /** What tiles and images may take of a cluster's memory. */
    public long usableBytes() {
        return localMemory.bytes() - reservedMemory.bytes();
    }

    public double cycles(String kernel) {
        Double cycles = cyclesPerPixel.get(kernel);
        if (cycles == null) {
            throw new InvalidInputException(
                    "/overrides/cyclesPerPixel/" + kernel,
                    "is needed, since the machine has no figure for this kernel");
        }
        return cycles;
    }

    /** Microseconds for one cluster to get through so many core-cycles. */
    public double clusterTime(double cycles) {
        return cycles / coresPerCluster / clock.megahertz();
    }

    public double barrierTime(int among) {
        return barrierRound.microseconds() * (Integer.SIZE - Integer.numberOfLeadingZeros(among - 1));
    }

    /** Bytes a microsecond. */
    public double linkRate() {
        return noc.linkBandwidth().bytesPerMicrosecond() * noc.efficiency();
    }

    /** Bytes a microsecond. */
    public double ddrRate() {
        return ddr.bandwidth().bytesPerMicrosecond() * ddr.efficiency();
    }

    /** What a strided transfer puts on the links. */
    public double load(long bytes, int rows) {
        return (double) bytes + (double) rows * (double) dma.rowOverhead().bytes();
    }
}
