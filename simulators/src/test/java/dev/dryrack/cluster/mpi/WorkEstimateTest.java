package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** A checkpoint comes after about as much work as this many units, so counting them measures a run with no clock. */
class WorkEstimateTest {
    private static final double UNITS_PER_CHECKPOINT = 4096;

    private static final List<String> TOPOLOGIES = List.of(
            "'type': 'switch'",
            "'type': 'fat-tree', 'nodesPerLeaf': 16, 'spines': 5",
            "'type': 'torus', 'dimensions': [16, 16, 16]",
            "'type': 'torus', 'dimensions': [4096]",
            "'type': 'dragonfly', 'nodesPerRouter': 4, 'routersPerGroup': 8");

    private static double estimated(Cluster cluster, String spec) {
        try {
            return new MpiCollective()
                    .estimate(cluster, Jobs.spec(spec), InputFiles.NONE)
                    .units();
        } catch (InvalidInputException tooLargeForFlow) {
            return Double.POSITIVE_INFINITY;
        }
    }

    private static double counted(Cluster cluster, String spec) {
        int[] checkpoints = {0};
        new MpiCollective()
                .simulate(cluster, Jobs.spec(spec), new Context(InputFiles.NONE, () -> checkpoints[0]++ < 0));
        return checkpoints[0] * UNITS_PER_CHECKPOINT;
    }

    @Test
    void randomJobsCostWithinAFactorOfTenOfTheirEstimates() {
        Random random = new Random(12);
        SoftAssertions all = new SoftAssertions();
        for (int tried = 0; tried < 80; ) {
            Algorithms.Algorithm algorithm = Algorithms.ALL.get(random.nextInt(Algorithms.ALL.size()));
            String topology = TOPOLOGIES.get(random.nextInt(TOPOLOGIES.size()));
            Cluster cluster = Jobs.cluster(Jobs.GENERIC, "'network': {'topology': {" + topology + "}}");
            String spec =
                    "'operation': '%s', 'algorithm': '%s', 'nodes': %d, 'ranksPerNode': %d, 'bytes': %d, 'fidelity': '%s'"
                            .formatted(
                                    algorithm.operation(),
                                    algorithm.name(),
                                    (int) Math.pow(2, 2 + 10 * random.nextDouble()),
                                    1 << (3 * random.nextInt(3)),
                                    1 << random.nextInt(22),
                                    random.nextBoolean() ? "flow" : "rounds");
            double estimate = estimated(cluster, spec);
            // Ranks that send nothing are set up, which passes no checkpoint.
            if (estimate > 50_000
                    && estimate < 500_000
                    && !algorithm.operation().isBetweenTwoRanks()) {
                all.assertThat(counted(cluster, spec) / estimate)
                        .as(topology + ", " + spec)
                        .isBetween(0.1, 10.0);
                tried++;
            }
        }
        all.assertAll();
    }

    @Test
    void aLinearScatterCostsAboutWhatAGatherDoesAndGrowsWithItsNodes() {
        Cluster cluster = Jobs.cluster(Jobs.GENERIC, "");
        String linear = "'algorithm': 'linear', 'fidelity': 'flow', 'bytes': 100000, 'operation': '%s', 'nodes': %d";
        double scatter = counted(cluster, linear.formatted("scatter", 50_030));

        assertThat(scatter).isLessThan(2 * counted(cluster, linear.formatted("gather", 50_030)));
        assertThat(scatter).isLessThan(15 * counted(cluster, linear.formatted("scatter", 5_003)));
    }
}
