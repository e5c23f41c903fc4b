package dev.dryrack.kind;

import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.function.Function;

/** A kind whose jobs can also run on real nodes, through a worker's MPI launcher. Its spec has the field {@code target}. */
public interface Launchable<S> {
    enum Target {
        SIMULATOR,
        CLUSTER
    }

    /**
     * One start of the benchmark. No text of a job's is in it.
     *
     * @param operation one of the benchmark's own names
     */
    record Launch(String operation, int bytes, int repetitions, int nodes, int ranksPerNode) {}

    /**
     * What the benchmark printed.
     *
     * @param iterations of each run
     * @param wrong how many of the elements that arrived were not what they should be
     */
    record Report(String library, int iterations, long wrong, List<Timed> runs, List<Node> hosts) {}

    /** The mean and the most over the ranks, in microseconds. */
    record Timed(double mean, double most) {}

    /** @param received its rates in GB/s from the first node before it and from the second; none on under three nodes */
    record Node(String name, List<Double> received) {}

    Class<S> specType();

    /** @throws InvalidInputException if the benchmark cannot run this */
    Launch launch(S spec);

    /** @param launcher runs the benchmark */
    Outcome measure(S spec, Function<Launch, Report> launcher);
}
