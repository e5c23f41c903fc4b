package dev.dryrack.analysis.logs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What benchmarks, MPI libraries and launchers print when a run dies, or finds its own results wrong. */
final class Crashes {

    private static final Pattern SIGN = Pattern.compile(String.join(
            "|",
            // nccl-tests, rccl-tests, OSU, CUDA's samples and nvbandwidth
            "Test (?:NCCL |CUDA |HIP )?failure",
            "Test timeout",
            "Out of bounds values ?: ?[1-9]",
            "DATA VALIDATION ERROR",
            "Cuda failure",
            "\\[CUDA_ERROR_",
            // perftest
            "Completion with error at",
            "Failed to complete run_iter",
            // Open MPI
            "exited on signal",
            "one or more processes exited with non-zero",
            "Primary job terminated normally, but",
            "MPI_ABORT was invoked",
            "An error occurred in MPI_",
            "Process received signal",
            "has lost communication with a remote daemon",
            // MPICH and the libraries made from it, and UCX
            "BAD TERMINATION OF ONE OF YOUR",
            "Fatal error in P?MPI_",
            "application called MPI_Abort",
            "MPICH ERROR",
            "Caught signal \\d",
            // Slurm
            "srun: error: \\S+ tasks? [\\d,-]+: ",
            "\\*\\*\\* (?:STEP|JOB) \\S+ ON \\S+ CANCELLED",
            "Detected \\d+ oom[_-]kill",
            // A shell
            "Segmentation fault",
            "\\(core dumped\\)"));

    private Crashes() {}

    /** The first line that says so. */
    static Optional<Line> firstIn(List<Line> lines) {
        return lines.stream().filter(line -> line.find(SIGN).isPresent()).findFirst();
    }

    static String describe(Line line) {
        return "line " + line.number() + " says \"" + Line.printable(line.text()) + "\"";
    }
}
