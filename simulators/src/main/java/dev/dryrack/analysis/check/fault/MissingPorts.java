package dev.dryrack.analysis.check.fault;

import java.util.List;
import java.util.stream.IntStream;

/** Some of a node's network ports are down, or the library does not use them. */
final class MissingPorts implements Fault {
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
        return IntStream.of(ports / 2, ports / 4, 1, (int) Math.round(ports / symptoms.slowdown()))
                .filter(left -> symptoms.crossesNetwork() && left >= 1 && left < ports)
                .distinct()
                .mapToObj(left -> Form.setting(left + " of a node's " + ports + " ports", "network.ports", left))
                .toList();
    }
}
