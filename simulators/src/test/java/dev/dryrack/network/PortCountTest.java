package dev.dryrack.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.engine.Route;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PortCountTest {
    @Test
    void aFatTreeHasACableFromEachLeafToEachSpine() {
        assertThat(new FatTree(16, 4).ports(64)).isEqualTo(new PortCount(64, 64 + 2 * 16));
        assertThat(new FatTree(16, 4).ports(17).cables()).isEqualTo(17 + 2 * 4);
        assertThat(new FatTree(16, 4).ports(16)).isEqualTo(new Switch().ports(16));
    }

    /** A cable is the two directed links that routes use between two places. */
    @Test
    void wholeTopologiesHaveTheCablesThatTheirRoutesUse() {
        Map<Topology, Integer> nodes = Map.of(
                new Switch(),
                5,
                new FatTree(4, 2),
                12,
                new Torus(List.of(5, 3, 2, 1)),
                30,
                new Dragonfly(2, 3, 2),
                24,
                new Dragonfly(2, 8, 1),
                6);
        nodes.forEach((topology, count) -> {
            Wiring wiring = topology.wire(count);
            Set<Integer> used = new HashSet<>();
            for (int pair = 0; pair < count * count; pair++) {
                for (int path = 0; path < 4 && pair / count != pair % count; path++) {
                    Route route = new Route();
                    wiring.route(pair / count, pair % count, path, 0, route);
                    IntStream.range(0, route.hops()).map(route::link).forEach(used::add);
                }
            }
            assertThat(2 * topology.ports(count).cables())
                    .as(topology.toString())
                    .isEqualTo(used.size());
        });
    }
}
