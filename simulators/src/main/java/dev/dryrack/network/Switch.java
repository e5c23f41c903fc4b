package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.Doc;
import java.util.List;
import java.util.Optional;

@Doc("One switch of any size that never blocks. Every route has two links.")
public record Switch() implements Topology {
    @Override
    public Wiring wire(int nodes) {
        return new Wiring(2L * nodes) {
            @Override
            public int route(int from, int to, int path, int firstLink, Route route) {
                route.add(firstLink + 2 * from).add(firstLink + 2 * to + 1);
                return 2;
            }

            @Override
            public Optional<Symmetry> symmetry(int used) {
                return Optional.of(new Symmetry(1, link -> link % 2));
            }

            @Override
            public boolean isTrunk(int link) {
                return false;
            }

            @Override
            public String describe(int link) {
                return describePort(link, "the switch");
            }

            @Override
            public int diameter() {
                return 2;
            }

            @Override
            public List<Integer> switchLevels() {
                return List.of(nodes);
            }
        };
    }

    @Override
    public PortCount ports(int nodes) {
        return PortCount.switched(nodes, 0);
    }
}
