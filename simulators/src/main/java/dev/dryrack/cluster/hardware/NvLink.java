package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.Time;
import java.util.Collections;
import java.util.List;

@Doc("NVLink, through switches or from GPU to GPU.")
public record NvLink(
        @Doc("One link's line rate in one direction.") Bandwidth bandwidth,

        @Doc("The share of the line rate that packets leave for data.") @Range(min = 0.01, max = 1)
        double efficiency,

        @Doc("The share of that which is left when both directions are busy and carry each other's replies.")
        @Range(min = 0.5, max = 1)
        double duplexEfficiency,

        @Doc("From one GPU to another.") Time latency,

        @Doc("How many links a GPU of this kind can have.") @Range(min = 1, max = 256)
        int maxLinks,

        @Doc("Each GPU's links to the NVSwitches, which never block.") @Default("0") @Range(min = 0, max = 256)
        int switchLinks,

        @Doc("How many nodes share those switches, as the 18 of an NVL72 rack do.")
        @Default("1")
        @Range(min = 1, max = 1024)
        int domainNodes,

        @Doc("Pairs of GPUs that are joined directly.") @Default("[]")
        List<Bridge> bridges) {

    @Doc("Links from one GPU to another.")
    public record Bridge(
            @Doc("The numbers of the two GPUs.") @Range(min = 0)
            List<Integer> gpus,

            @Doc("How many links join them.") @Range(min = 1, max = 256)
            int links) {
        public Bridge {
            if (gpus.size() != 2 || gpus.get(0).equals(gpus.get(1))) {
                throw new InvalidInputException("/gpus", "expected two different GPUs, such as [0, 1]");
            }
        }
    }

    void requireGpus(int count) {
        for (int i = 0; i < bridges.size(); i++) {
            if (Collections.max(bridges.get(i).gpus()) >= count) {
                throw new InvalidInputException(
                        "/nvlink/bridges/" + i + "/gpus", "expected GPUs from 0 to " + (count - 1));
            }
        }
    }

    /** Whether the switches or a bridge join two GPUs of a node. */
    public boolean joins(int a, int b) {
        return switchLinks > 0
                || bridges.stream().anyMatch(bridge -> bridge.gpus().containsAll(List.of(a, b)));
    }

    /** Bytes of data a microsecond over this many links, in one direction. */
    public double rate(int links) {
        return links * bandwidth.bytesPerMicrosecond() * efficiency;
    }
}
