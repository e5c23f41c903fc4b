package dev.dryrack.cluster.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Binder;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationTest {
    private static Outcome run(String machine, String overrides, String spec) {
        return new Application()
                .simulate(
                        Jobs.cluster(machine, overrides),
                        Binder.read(ApplicationSpec.class, Jobs.json(spec), "/spec"),
                        Context.PLAIN);
    }

    private static Outcome spinGlass(String fields) {
        return run("apenet-fermi", "", "'application': 'spin-glass', " + fields);
    }

    @Test
    void oneGpuOnlyComputes() {
        Outcome outcome = spinGlass("'nodes': 1");

        assertThat(outcome.metric("time")).isCloseTo(2 * 5 + Math.pow(256, 3) * 104 / 115e3, withinPercentage(1e-6));
        assertThat(outcome.metric("communicationTime")).isZero();
    }

    @Test
    void halosQueueAtTheReceivingCard() {
        // Six faces of 128 x 128 spins, at 3.74 us for each 4 KiB.
        assertThat(spinGlass("'nodes': 8, 'path': 'peer'").metric("communicationTime"))
                .isCloseTo(6 * 128 * 128 * 12 / 4096.0 * 3.74, withinPercentage(3));
    }

    @Test
    void overlapHidesThePathUntilTheBlocksAreSmall() {
        assertThat(spinGlass("'nodes': 8, 'path': 'staged'").metric("time"))
                .isEqualTo(spinGlass("'nodes': 8, 'path': 'peer'").metric("time"));
        assertThat(spinGlass("'nodes': 8, 'size': 32, 'path': 'staged'").metric("time"))
                .isGreaterThan(1.2
                        * spinGlass("'nodes': 8, 'size': 32, 'path': 'peer'").metric("time"));
        Outcome unhidden = spinGlass("'nodes': 8, 'overlap': false");
        assertThat(unhidden.metric("exposedCommunicationTime")).isEqualTo(unhidden.metric("communicationTime"));
    }

    @Test
    void aSearchVisitsEveryEdgeWithAFrontierThatGrowsAndShrinks() {
        List<Double> edges = new BreadthFirstSearch(1 << 20, 1)
                .stages().stream()
                        .filter(phase -> phase.name().startsWith("level"))
                        .map(phase -> phase.first().operations())
                        .toList();

        assertThat(edges.stream().mapToDouble(count -> count).sum()).isCloseTo(32 << 20, withinPercentage(0.01));
        assertThat(edges.get(1)).isCloseTo(32 * 32, withinPercentage(0.01));
        assertThat(edges.get(edges.size() - 1)).isLessThan(Collections.max(edges));
    }

    @Test
    void acceleratorsShareTheLinkOfTheirHost() {
        String spec = "'application': 'spin-glass', 'nodes': 8";
        double bytes = Math.pow(256, 3) * 48;
        String twoHosts = "'server': {'remoteHosts': [{'entry': 1, 'nodes': 4}, {'entry': 5, 'nodes': 4}]}";

        assertThat(run("extoll-booster", "", spec).metric("loadTime")).isCloseTo(bytes / 10e3, withinPercentage(0.1));
        assertThat(run("extoll-booster", twoHosts, spec).metric("loadTime"))
                .isCloseTo(bytes / 20e3, withinPercentage(0.1));
    }

    @Test
    void moleculesAreExchangedSoonerWithoutHosts() {
        String spec = "'application': 'molecular-dynamics', 'nodes': 8";

        assertThat(run("extoll-booster", "", spec).metric("communicationTime"))
                .isPositive()
                .isLessThan(run("phi-host-cluster", "", spec).metric("communicationTime"));
    }

    @ParameterizedTest
    @CsvSource({"8, 2, 2, 2", "12, 3, 2, 2", "7, 7, 1, 1", "384, 8, 8, 6"})
    void theGridIsAsNearToACubeAsCanBe(int nodes, int x, int y, int z) {
        assertThat(Grid.cube(nodes).sizes()).containsExactly(x, y, z);
    }

    @Test
    void aProblemTooSmallForItsNodesIsRefused() {
        assertThatThrownBy(() -> run("hgx-h100", "", "'application': 'molecular-dynamics', 'nodes': 97"))
                .hasMessageContaining("larger size");
    }
}
