package dev.dryrack.network;

/**
 * The ends of a network's cables.
 *
 * @param onNodes the ports of network cards
 */
public record PortCount(long onNodes, long onSwitches) {
    /** Each node has a cable to its switch, and the switches have {@code trunks} cables between them. */
    static PortCount switched(int nodes, long trunks) {
        return new PortCount(nodes, nodes + 2 * trunks);
    }

    public long cables() {
        return (onNodes + onSwitches + 1) / 2;
    }
}
