package dev.dryrack.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.engine.Route;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TopologyTest {
    private static List<String> route(Wiring wiring, int from, int to) {
        Route route = new Route();
        wiring.route(from, to, 100, route);
        return Arrays.stream(route.links())
                .mapToObj(link -> wiring.describe(link - 100))
                .toList();
    }

    @Test
    void aFatTreeLetsTheDestinationPickTheSpine() {
        Wiring tree = new FatTree(4, 3).wire(10);

        assertThat(route(tree, 1, 3)).containsExactly("node 1 to leaf 0", "leaf 0 to node 3");
        assertThat(route(tree, 1, 8))
                .containsExactly("node 1 to leaf 0", "leaf 0 to spine 2", "spine 2 to leaf 2", "leaf 2 to node 8");
    }

    @Test
    void aTorusTakesTheFirstDimensionFirstAndGoesUpOnATie() {
        Wiring torus = new Torus(List.of(4, 5)).wire(20);

        // From (3, 0) to (1, 4): two hops either way in the first ring, and one backwards in the second.
        assertThat(route(torus, 3, 17)).containsExactly("node 3 to node 0", "node 0 to node 1", "node 1 to node 17");
        assertThat(torus.diameter()).isEqualTo(4);
        assertThat(new Torus(List.of(1, 2, 3)).wire(6).linksPerNode()).isEqualTo(3);
    }

    @Test
    void aDragonflyCrossesOneGlobalLinkFromTheRouterThatHasIt() {
        Wiring dragonfly = new Dragonfly(2, 2, 1).wire(12);

        assertThat(route(dragonfly, 0, 3))
                .containsExactly("node 0 to router 0", "router 0 to router 1", "router 1 to node 3");
        // Group 2 is the second after group 0, so router 1 has that link. Group 0 is the first after group 2.
        assertThat(route(dragonfly, 0, 11))
                .containsExactly(
                        "node 0 to router 0",
                        "router 0 to router 1",
                        "group 0 to group 2",
                        "router 4 to router 5",
                        "router 5 to node 11");
    }

    static Stream<Topology> topologies() {
        return Stream.of(new Switch(), new FatTree(5, 3), new Torus(List.of(2, 4, 3)), new Dragonfly(2, 3, 2));
    }

    @ParameterizedTest
    @MethodSource("topologies")
    void everyRouteJoinsItsEndsOverLinksThatExist(Topology topology) {
        Wiring wiring = topology.wire(23);
        for (int from = 0; from < 23; from++) {
            for (int to = (from + 1) % 23; to != from; to = (to + 1) % 23) {
                Route route = new Route();
                wiring.route(from, to, 0, route);
                assertThat(Arrays.stream(route.links()).max().orElseThrow()).isLessThan(wiring.links());
                assertThat(route.hops()).isBetween(1, wiring.diameter());
                assertThat(wiring.describe(route.link(0))).startsWith("node " + from + " to");
                assertThat(wiring.describe(route.link(route.hops() - 1))).endsWith("to node " + to);
            }
        }
    }

    @Test
    void refusesWhatWouldNotFitInMemory() {
        assertThatThrownBy(() -> new FatTree(1, 1 << 20).wire(1 << 20)).hasMessageContaining("/spec/nodes");
        assertThatThrownBy(() -> new Dragonfly(1, 1, 1024).wire(1 << 20)).hasMessageContaining("/spec/nodes");
        assertThatThrownBy(() -> new Torus(List.of(1 << 20, 1 << 20))).hasMessageContaining("/dimensions");
        assertThatThrownBy(() -> new Torus(List.of())).hasMessageContaining("/dimensions");
    }
}
