package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("A GPU or another accelerator.")
public record Gpu(
        @Doc("The names that its driver prints, by which a log is matched to this machine.") @Default("[]")
        List<String> names,

        @Doc("What its memory sustains, reads and writes together.")
        Bandwidth memoryBandwidth,

        @Doc("The size of its memory. A workload that needs more gets a warning.") @Nullable
        ByteSize memory,

        @Doc(value = "Its peak in double precision, in Gop/s.", unit = "Gop/s") @Range(min = 0.001, max = 1e9)
        double throughput,

        @Doc("The cost of starting a copy or a kernel.") Time start,

        @Doc("With one copy engine, copies to and from the host take turns.") @Default("2") @Range(min = 1, max = 64)
        int copyEngines,

        @Doc("What training computes on.") @Nullable TensorCores tensorCores) {

    /** A warning, if this many bytes do not fit its memory. */
    public Optional<String> shortfall(double bytes) {
        return memory == null || bytes <= (double) memory.bytes()
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "this needs %,.1f GB on a GPU, which has %,.1f GB",
                        bytes / 1e9,
                        (double) memory.bytes() / 1e9));
    }
}
