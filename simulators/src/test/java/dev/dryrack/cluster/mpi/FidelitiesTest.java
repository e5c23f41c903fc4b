package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Algorithms.Algorithm;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FidelitiesTest {
    private static final String TREE = "'network': {'topology': {'type': 'fat-tree', 'nodesPerLeaf': 4, 'spines': 2}}";
    private static final List<String> NETWORKS = List.of(
            "'network': {'topology': {'type': 'switch'}}",
            TREE,
            "'network': {'topology': {'type': 'torus', 'dimensions': [3, 2, 2]}, 'ports': 2}",
            "'network': {'topology': {'type': 'dragonfly', 'nodesPerRouter': 2, 'routersPerGroup': 2}}");

    @Provide
    Arbitrary<Algorithm> algorithms() {
        return Arbitraries.of(Algorithms.ALL);
    }

    @Provide
    Arbitrary<Cluster> clusters() {
        return Arbitraries.of(NETWORKS.stream()
                .flatMap(network -> List.of(Jobs.IDEAL, Jobs.GENERIC).stream().map(name -> Jobs.cluster(name, network)))
                .toList());
    }

    @Property(tries = 400, seed = "3", edgeCases = EdgeCasesMode.NONE)
    void anyCollectiveEndsExplainsItselfAndRespectsItsBound(
            @ForAll("algorithms") Algorithm algorithm,
            @ForAll("clusters") Cluster cluster,
            @ForAll @IntRange(min = 2, max = 12) int nodes,
            @ForAll @IntRange(min = 1, max = 5) int ranksPerNode,
            @ForAll @IntRange(min = 0, max = 19) int power,
            @ForAll @IntRange(min = 1, max = 2) int repetitions) {
        String spec =
                "'operation': '%s', 'algorithm': '%s', 'nodes': %s, 'ranksPerNode': %s, 'bytes': %s, 'repetitions': %s"
                        .formatted(
                                algorithm.operation(), algorithm.name(), nodes, ranksPerNode, 1 << power, repetitions);
        Outcome flow = Jobs.run(cluster, spec + ", 'fidelity': 'flow'");
        Outcome rounds = Jobs.run(cluster, spec + ", 'fidelity': 'rounds'");

        for (Outcome outcome : List.of(flow, rounds)) {
            double time = outcome.metric("time");
            assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                    .isCloseTo(time, withinPercentage(1e-6));
            assertThat(outcome.metric("meanTime")).isPositive().isLessThanOrEqualTo(time * 1.000001);
            assertThat(outcome.bound().ratio()).isGreaterThan(0.999999);
        }
        // Rounds counts by runs of ranks what flow sends one by one, so their links must carry the same.
        assertThat(busyTime(rounds)).isCloseTo(busyTime(flow), withinPercentage(1e-6));
    }

    private static double busyTime(Outcome outcome) {
        return outcome.details().at("/busiestLink/busyTime").asDouble(0);
    }

    @ParameterizedTest
    @CsvSource({
        "allreduce, recursive-doubling",
        "allreduce, rabenseifner",
        "allreduce, ring",
        "allreduce, two-level",
        "bcast, binomial",
        "reduce, rabenseifner",
        "allgather, bruck",
        "allgather, ring",
        "alltoall, pairwise",
        "reduce-scatter, recursive-halving",
        "gather, linear",
        "scatter, binomial"
    })
    void roundsIsWithinOnePercentOfFlowWhereRanksMoveInLockStep(String operation, String algorithm) {
        Cluster cluster = Jobs.cluster(Jobs.IDEAL, TREE);
        String spec =
                "'operation': '%s', 'algorithm': '%s', 'nodes': 16, 'ranksPerNode': 2, 'bytes': '256 KiB', 'fidelity': "
                        .formatted(operation, algorithm);

        assertThat(Jobs.time(cluster, spec + "'rounds'"))
                .isCloseTo(Jobs.time(cluster, spec + "'flow'"), withinPercentage(1));
    }

    /** Asking for a trace turns the short cut for ranks in lock-step off. */
    @Property(tries = 200, seed = "4", edgeCases = EdgeCasesMode.NONE)
    void flowGivesTheSameWithAndWithoutEvents(
            @ForAll("algorithms") Algorithm algorithm,
            @ForAll @IntRange(min = 0, max = 3) int network,
            @ForAll @IntRange(min = 2, max = 12) int nodes,
            @ForAll boolean latency) {
        String overrides = NETWORKS.get(network)
                .replace("{'topology'", "{'link': {'latency': '" + (latency ? 1 : 0) + " us'}, 'topology'");
        String spec =
                "'operation': '%s', 'algorithm': '%s', 'nodes': %s, 'bytes': 50000, 'repetitions': 2, 'fidelity': 'flow'"
                        .formatted(algorithm.operation(), algorithm.name(), nodes);
        CollectiveSpec bound = Jobs.spec(spec);
        CollectivePlan plan = MpiCollective.plan(bound.on(Jobs.cluster(Jobs.IDEAL, overrides)), bound);

        Timing quick = plan.time(1, () -> {}, null);
        Timing byEvents = plan.time(1, () -> {}, new ChromeTrace(0));

        assertThat(quick.meanTime()).isCloseTo(byEvents.meanTime(), withinPercentage(1e-5));
        for (Cause cause : Cause.values()) {
            assertThat(quick.path().of(cause)).isCloseTo(byEvents.path().of(cause), within(1e-4));
        }
    }

    @Property(tries = 150, seed = "7", edgeCases = EdgeCasesMode.NONE)
    void portsThatCarryOneMessageAtATimeHoldNothingBack(
            @ForAll("algorithms") Algorithm algorithm,
            @ForAll("clusters") Cluster cluster,
            @ForAll @IntRange(min = 2, max = 12) int nodes) {
        CollectiveSpec spec =
                Jobs.spec("'operation': '%s', 'algorithm': '%s', 'nodes': %s, 'bytes': '1 MiB', 'fidelity': 'flow'"
                        .formatted(algorithm.operation(), algorithm.name(), nodes));
        CollectivePlan plan = MpiCollective.plan(spec.on(cluster), spec);

        assertThat(plan.time(1, () -> {}, null).time())
                .isCloseTo(plan.time(1, () -> {}, new ChromeTrace(0)).time(), withinPercentage(1e-4));
    }

    @ParameterizedTest
    @CsvSource({"binomial, 64", "binomial, 1048576", "linear, 64", "linear, 1048576"})
    void aSenderDoesNotWaitForItsReceiversWork(String algorithm, int bytes) {
        String spec = "'operation': 'reduce', 'algorithm': '%s', 'nodes': 16, 'bytes': %s, 'fidelity': "
                .formatted(algorithm, bytes);

        assertThat(Jobs.run(Jobs.GENERIC, spec + "'rounds'").metric("meanTime"))
                .isCloseTo(Jobs.run(Jobs.GENERIC, spec + "'flow'").metric("meanTime"), withinPercentage(2));
    }

    @Property(tries = 150, seed = "6", edgeCases = EdgeCasesMode.NONE)
    void runningOnlyOnePeriodOfTheRanksGivesTheSameAsRunningAll(
            @ForAll @IntRange(max = 4) int algorithm,
            @ForAll @IntRange(max = 2) int network,
            @ForAll @IntRange(min = 1, max = 3) int ranksPerNode,
            @ForAll @IntRange(min = 3, max = 18) int power,
            @ForAll boolean adaptive) {
        String[] named = List.of(
                        "alltoall pairwise",
                        "alltoall linear",
                        "alltoall bruck",
                        "allgather ring",
                        "reduce-scatter pairwise")
                .get(algorithm)
                .split(" ");
        String overrides = NETWORKS.get(network)
                .replace(
                        "{'topology'",
                        "{'messageRate': null, 'routing': '" + (adaptive ? "adaptive" : "static") + "', 'topology'");
        CollectiveSpec spec =
                Jobs.spec("'operation': '%s', 'algorithm': '%s', 'nodes': 12, 'ranksPerNode': %s, 'bytes': %s"
                        .formatted(named[0], named[1], ranksPerNode, 1 << power));
        CollectivePlan plan = MpiCollective.plan(spec.on(Jobs.cluster(Jobs.GENERIC, overrides)), spec);

        assertThat(FlowFidelity.symmetry(plan.run())).isPresent();
        // Where a link is crowded, the engine's rates may be 1% out.
        assertThat(plan.time(1, () -> {}, null).time())
                .isCloseTo(
                        plan.time(1, () -> {}, new ChromeTrace(0)).time(),
                        withinPercentage(named[1].equals("linear") ? 2 : 1e-4));
    }

    @ParameterizedTest
    @CsvSource({"4, 16", "5, 12", "48, 1"})
    void roundsIsWithinFifteenPercentOfFlowWithTheLibrarysOwnAlgorithms(int nodes, int ranksPerNode) {
        Cluster cluster = Jobs.cluster(Jobs.GENERIC, "");
        for (Operation operation : Operation.values()) {
            for (int bytes : List.of(8, 64, 512, 1 << 12, 1 << 14, 1 << 20)) {
                String spec = "'operation': '%s', 'nodes': %s, 'ranksPerNode': %s, 'bytes': %s, 'fidelity': "
                        .formatted(operation, nodes, ranksPerNode, bytes);
                Outcome flow = Jobs.run(cluster, spec + "'flow'");
                // Rounds misses the queues that form where a window of eager messages meets on a link.
                boolean windowed = flow.details().path("algorithm").asString().equals("spread");
                assertThat(Jobs.time(cluster, spec + "'rounds'"))
                        .as(spec)
                        .isCloseTo(flow.metric("time"), withinPercentage(windowed ? 21 : 15));
            }
        }
    }

    @Test
    void autoPassesFromFlowToRoundsWithNoStep() {
        double lastShare = 1;
        for (int nodes = 16; nodes <= 1024; nodes += nodes / 8) {
            JsonNode details = Jobs.run(
                            Jobs.GENERIC,
                            "'operation': 'allgather', 'algorithm': 'ring', 'bytes': 64, 'nodes': " + nodes)
                    .details();
            double share = details.path("flowShare")
                    .asDouble(details.get("fidelity").asString().equals("flow") ? 1 : 0);
            assertThat(lastShare - share).isBetween(0.0, 0.1);
            lastShare = share;
        }
        assertThat(lastShare).isZero();
    }

    @Test
    void anEagerRingPaysForEachSlowHopOnceAndNotInEveryStep() {
        Cluster cluster = Jobs.cluster(Jobs.GENERIC, "");
        String spec =
                "'operation': 'allgather', 'algorithm': 'ring', 'nodes': 4, 'ranksPerNode': 16, 'bytes': 64, 'fidelity': ";

        assertThat(Jobs.time(cluster, spec + "'rounds'"))
                .isCloseTo(Jobs.time(cluster, spec + "'flow'"), withinPercentage(3));
    }

    @Test
    void aSampleOfStepsStandsForAllAndIsDeclared() {
        Cluster cluster = Jobs.cluster(
                Jobs.IDEAL, "'network': {'topology': {'type': 'fat-tree', 'nodesPerLeaf': 16, 'spines': 4}}");

        Outcome outcome =
                Jobs.run(cluster, "'operation': 'alltoall', 'algorithm': 'pairwise', 'nodes': 2048, 'bytes': 12500");

        // 15 steps stay on a leaf. In the others, four messages share each link to a spine.
        assertThat(outcome.metric("time")).isCloseTo(15 * (1 + 1) + 2032 * (2 + 4), withinPercentage(0.2));
        assertThat(outcome.warnings()).singleElement().asString().contains("2047 steps", "sample of 512");
    }

    @Test
    void autoTakesFlowOnlyWhereThatIsQuickAndSaysWhich() {
        String ring = "'operation': 'allreduce', 'algorithm': 'ring', 'bytes': 4096, 'nodes': ";

        assertThat(fidelity(Jobs.run(Jobs.IDEAL, ring + 64))).isEqualTo("flow");
        assertThat(fidelity(Jobs.run(Jobs.IDEAL, ring + 1024))).isEqualTo("rounds");
        assertThat(fidelity(Jobs.run(Jobs.cluster(Jobs.IDEAL, "'preferRounds': true"), ring + 64)))
                .isEqualTo("rounds");
    }

    private static String fidelity(Outcome outcome) {
        return outcome.details().get("fidelity").asString();
    }

    @Test
    void eagerSendersRunAheadSoThatRepeatedReductionsGoAtTheRootsPace() {
        Cluster cluster = Jobs.cluster("gige-xeon-cluster", "'network': {'messageRate': null}");

        double time = Jobs.time(
                cluster, "'operation': 'reduce', 'nodes': 4, 'bytes': 0, 'repetitions': 5000, 'fidelity': 'flow'");

        // The root takes in two messages at 15 us each, and the call costs 1 us. Now and then a sender has run so
        // far ahead that it is held, and the root waits for that message.
        assertThat(time / 5000).isBetween(31.0, 32.0);
    }
}
