package dev.dryrack.cluster.hardware;

import dev.dryrack.kind.Bill;
import dev.dryrack.network.Network;
import dev.dryrack.network.PortCount;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("What one of each part costs, as a plain number in your currency.")
public record Prices(
        @Doc("A node with its GPUs and NVLink, without its network ports.") @Default("0") @Range(min = 0, max = 1e15)
        double node,

        @Doc("A network port on a node.") @Default("0") @Range(min = 0, max = 1e15)
        double port,

        @Doc("A switch's price over its number of ports.") @Default("0") @Range(min = 0, max = 1e15)
        double switchPort,

        @Doc("A cable with its transceivers.") @Default("0") @Range(min = 0, max = 1e15)
        double cable) {

    Bill bill(int nodes, Network network) {
        PortCount ports = network.portsToJoin(nodes);
        return new Bill(
                nodes,
                ports.onNodes(),
                ports.onSwitches(),
                ports.cables(),
                nodes * node
                        + (double) ports.onNodes() * port
                        + (double) ports.onSwitches() * switchPort
                        + (double) ports.cables() * cable);
    }
}
