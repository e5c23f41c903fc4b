package dev.dryrack.cluster.program;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.mpi.BufferLocation;
import dev.dryrack.cluster.mpi.CollectiveCall;
import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.cluster.nccl.Protocol;
import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Named;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A step that every rank runs.")
public sealed interface ProgramStep {
    String NAME_DOC = "What other steps and the timeline call it.";
    String AFTER_DOC =
            "The names of the steps that must have ended on a rank before it starts there. If left out, the step before it.";
    String ALONG_DOC = "The dimensions of the grid that it spans, counted from 0; all if left out.";
    String MEMORY_DOC = "Where MPI's buffers are. With device, each rank has a GPU.";
    String PATH_DOC = "How MPI moves device buffers: straight between the devices, or staged through host memory.";

    @Nullable
    String name();

    @Nullable
    List<String> after();

    @Doc("Computing, for a given time.")
    @Named("compute")
    record ComputeStep(
            @Doc(NAME_DOC) @Nullable String name,
            @Doc(AFTER_DOC) @Nullable List<String> after,
            @Doc("How long it takes on each rank.") Time time)
            implements ProgramStep {}

    @Doc("An exchange with both neighbours in each dimension, all at once.")
    @Named("halo")
    record HaloStep(
            @Doc(NAME_DOC) @Nullable String name,
            @Doc(AFTER_DOC) @Nullable List<String> after,
            @Doc("What goes to each neighbour.") ByteSize bytes,
            @Doc(ALONG_DOC) @Range(min = 0) @Nullable List<Integer> along,
            @Doc(MEMORY_DOC) @Default("host") BufferLocation memory,
            @Doc(PATH_DOC) @Default("auto") CopyPath path)
            implements ProgramStep {}

    @Doc("A collective, in each line or plane of the grid at once.")
    @Named("collective")
    record CollectiveStep(
            @Doc(NAME_DOC) @Nullable String name,
            @Doc(AFTER_DOC) @Nullable List<String> after,

            @Doc("What to run. The root is a group's first rank.")
            Operation operation,

            @Doc("The whole vector or one rank's block, as in mpi-collective.") @Nullable
            ByteSize bytes,

            @Doc("In place of bytes: the size that nccl-tests prints, which counts all a group's blocks.") @Nullable
            ByteSize totalBytes,

            @Doc(ALONG_DOC) @Range(min = 0) @Nullable List<Integer> along,

            @Doc("nccl runs in GPU memory, with one rank a GPU.") @Default("mpi")
            Library library,

            @Doc(MEMORY_DOC) @Default("host") BufferLocation memory,
            @Doc(PATH_DOC) @Default("auto") CopyPath path,

            @Doc("auto chooses as the machine's library would.")
            @Default("auto")
            @Choices(CollectiveSpec.AlgorithmNames.class)
            String algorithm,

            @Doc("NCCL's protocol. auto takes the quickest.") @Default("auto")
            Protocol protocol,

            @Doc("The largest message of the pipeline and binary-tree algorithms; 64 KiB if left out.")
            @Range(min = 1)
            @Nullable
            ByteSize segmentBytes,

            @Doc("How many operations follow each other with no pause.")
            @Default("1")
            @Range(min = 1, max = 1_000_000_000)
            int repetitions)
            implements ProgramStep {

        public CollectiveStep {
            CollectiveCall.requireSize(operation, bytes, totalBytes);
        }

        CollectiveCall call(int ranks) {
            double size = CollectiveCall.size(operation, bytes, totalBytes, ranks);
            return new CollectiveCall(operation, size, library, memory, path, algorithm, protocol, segmentBytes);
        }
    }
}
