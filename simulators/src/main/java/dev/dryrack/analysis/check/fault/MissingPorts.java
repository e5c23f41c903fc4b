package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;
import java.util.stream.IntStream;

/** Some of a node's network ports are down, or the library does not use them. */
final class MissingPorts implements Fault {
    @Override
    public Traits traits() {
        return new Traits("ports-missing", 0.12, 0.1, WITH_DEBUG_LINES);
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        int ports = symptoms.value("/network/ports").asInt(1);
        // Enough cards rule nothing out, since some of those found may serve storage.
        return (symptoms.evidence().number(Sign.CARDS).orElse(Long.MAX_VALUE) < ports
                        ? symptoms.shownBy(Sign.CARDS)
                        : Clue.NONE)
                .or(symptoms.hintedBy(Sign.CARDS_CHOSEN));
    }

    @Override
    public String name() {
        return "Network ports missing";
    }

    @Override
    public String remedy() {
        return "See that ibstat shows every port as active on every node, since the worst node sets the pace,"
                + " and that NCCL_IB_HCA or UCX_NET_DEVICES leaves none out.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        int ports = symptoms.value("/network/ports").asInt(1);
        int found = symptoms.evidence().number(Sign.CARDS).map(Long::intValue).orElse(ports);
        return (found < ports
                        ? IntStream.of(found)
                        : IntStream.of(ports / 2, ports / 4, 1, (int) Math.round(ports / symptoms.slowdown())))
                .filter(left -> symptoms.crossesNetwork() && left >= 1 && left < ports)
                .distinct()
                .mapToObj(left -> Form.setting(left + " of a node's " + ports + " ports", "network.ports", left))
                .toList();
    }
}
