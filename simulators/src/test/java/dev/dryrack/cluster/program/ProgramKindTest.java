package dev.dryrack.cluster.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On ideal-cluster a message takes 1 us, and then shares 12,500 bytes a microsecond. */
class ProgramKindTest {
    private static final String HALO = "{'name': 'halo', 'type': 'halo', 'bytes': 125000}";
    private static final String RING =
            "'type': 'collective', 'operation': 'allreduce', 'algorithm': 'ring', 'bytes': 800000";
    private static final String PLANE = "'nodes': 16, 'grid': [4, 4], ";

    private static Outcome run(Cluster cluster, String fields) {
        ProgramSpec spec = Binder.read(ProgramSpec.class, Jobs.json(fields), "/spec");
        new ProgramKind().estimate(cluster, spec, InputFiles.NONE);
        return new ProgramKind().simulate(cluster, spec, Context.PLAIN);
    }

    private static Outcome ideal(String fields) {
        return run(Jobs.cluster("ideal-cluster", ""), fields);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void stepsTakeWhatTheyDoOnPaper(String fidelity) {
        Map<String, Double> cases = Map.of(
                "'nodes': 8, 'steps': [" + HALO + "]",
                1 + 2 * 10.0,
                PLANE + "'steps': [" + HALO + "]",
                1 + 4 * 10.0,
                PLANE + "'steps': [{'type': 'halo', 'bytes': 125000, 'along': [1]}]",
                1 + 2 * 10.0,
                "'nodes': 8, 'iterations': 3, 'steps': [" + HALO + ", {'type': 'compute', 'time': '30 us'}]",
                3 * (21 + 30.0),
                PLANE + "'steps': [{" + RING + ", 'along': [0]}]",
                6 * (1 + 16.0),
                PLANE + "'steps': [{" + RING + ", 'along': [0]}, {" + RING + ", 'along': [1], 'after': []}]",
                6 * (1 + 2 * 16.0));

        cases.forEach((spec, expected) -> assertThat(
                        ideal(spec + ", 'fidelity': '" + fidelity + "'").metric("time"))
                .as(spec)
                .isCloseTo(expected, within(1e-6)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void computingHidesPartOfAHalo(String fidelity) {
        Outcome outcome = ideal("'nodes': 8, 'fidelity': '" + fidelity + "', 'steps': [" + HALO
                + ", {'type': 'compute', 'time': '5 us', 'after': []}]");

        assertThat(outcome.metrics().values()).containsExactly(21.0, 5.0, 21.0, 16.0);
        assertThat(outcome.breakdown()).containsExactly(new Share("computing", 5), new Share("halo", 16));
        assertThat(outcome.bottleneck()).startsWith("halo, held by bandwidth: node ");
    }

    @Test
    void atFlowFidelityARankGoesOnAsSoonAsItsOwnPartIsDone() {
        String steps = """
                'nodes': 4, 'steps': [{'type': 'collective', 'operation': 'bcast', 'algorithm': 'pipeline', 'bytes': 12500},
                                      {'type': 'collective', 'operation': 'bcast', 'algorithm': 'pipeline', 'bytes': 12500}]""";

        // The second vector leaves the root when rank 1 has passed the first on, two hops of 2 us behind it.
        assertThat(ideal(steps).metric("time")).isCloseTo((3 + 2) * 2, within(1e-9));
    }

    @Property(tries = 120, seed = "9", edgeCases = EdgeCasesMode.NONE)
    void aProgramOfOneCollectiveIsThatCollective(
            @ForAll @IntRange(max = 2) int library,
            @ForAll @IntRange(max = 4) int operation,
            @ForAll @IntRange(min = 1, max = 7) int nodes,
            @ForAll @IntRange(min = 2, max = 4) int ranksPerNode,
            @ForAll @IntRange(min = 3, max = 28) int power,
            @ForAll boolean flow) {
        Cluster cluster = Jobs.cluster("hgx-h100", "'network': {'topology': {'nodesPerLeaf': 2, 'spines': 1}}");
        String job = "'nodes': %d, 'ranksPerNode': %d, 'placement': 'random', 'fidelity': '%s', "
                .formatted(nodes, ranksPerNode, flow ? "flow" : "rounds");
        String collective = "'operation': '%s', 'totalBytes': %d, %s"
                .formatted(
                        List.of("allreduce", "allgather", "alltoall", "bcast", "sendrecv")
                                .get(operation),
                        1 << power,
                        List.of("'library': 'nccl'", "'memory': 'device'", "'memory': 'host'")
                                .get(library));

        // In a program a rank's own rate is a link, which an eager message shares with the last step's.
        assertThat(run(cluster, job + "'steps': [{'type': 'collective', " + collective + "}]")
                        .metric("time"))
                .isCloseTo(Jobs.time(cluster, job + collective), withinPercentage(library == 2 ? 5 : 1e-4));
    }

    @Test
    void twoNcclCallsAtOnceShareTheirLinks() {
        Cluster cluster = Jobs.cluster("hgx-h100", "");
        String call =
                "{'type': 'collective', 'library': 'nccl', 'operation': 'allgather', 'totalBytes': '64 GB', 'after': []}";

        assertThat(run(cluster, "'nodes': 1, 'steps': [" + call + ", " + call + "]")
                        .metric("time"))
                .isCloseTo(
                        2 * run(cluster, "'nodes': 1, 'steps': [" + call + "]").metric("time"), withinPercentage(8));
    }

    @Test
    void theTimelineHasEachStepOfEachRank() {
        Outcome outcome =
                ideal("'nodes': 4, 'iterations': 2, 'steps': [" + HALO + ", {'type': 'compute', 'time': '5 us'}]");

        assertThat(Json.parse(outcome.artifacts().get(0).content().get()).findValues("dur"))
                .hasSize(4 * 2 * 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'steps': [{'name': 'a', 'type': 'halo', 'bytes': 8, 'after': ['b']}, {'name': 'b', 'type': 'halo', 'bytes': 8}] | /spec/steps/0/after     | cycle
            'steps': [{'type': 'halo', 'bytes': 8, 'after': ['bulk']}]                                                      | /spec/steps/0/after/0   | bulk
            'steps': [{'name': 'a', 'type': 'halo', 'bytes': 8}, {'name': 'a', 'type': 'halo', 'bytes': 8}]                 | /spec/steps/1/name      | step 0
            'grid': [3, 3], 'steps': [{'type': 'halo', 'bytes': 8}]                                                         | /spec/grid              | holds 9 ranks
            'steps': [{'type': 'halo', 'bytes': 8, 'along': [1]}]                                                           | /spec/steps/0/along     | 0 to 0
            'steps': [{'type': 'collective', 'operation': 'bcast', 'algorithm': 'ring', 'bytes': 8}]                        | /spec/steps/0/algorithm | binomial
            'steps': [{'type': 'collective', 'operation': 'bcast'}]                                                         | /spec/steps/0/bytes     | needs a size
            'pool': 4, 'steps': [{'type': 'halo', 'bytes': 8}]                                                              | /spec/pool              | 8 nodes
            'steps': []                                                                                                     | /spec/steps             | 1 to 256
            """)
    void aRefusalPointsAtTheField(String fields, String pointer, String words) {
        assertThatThrownBy(() -> ideal("'nodes': 8, " + fields))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith(pointer + ":")
                .hasMessageContaining(words);
    }
}
