package dev.dryrack.cluster.fabric;

/** What a collective's time goes on. */
public enum Cause {
    LATENCY("latency", "/network/link/latency"),
    BANDWIDTH("bandwidth", "/network/link/bandwidth"),
    CONTENTION("shared links", "/network/link/bandwidth"),
    MESSAGE_RATE("message rate", "/network/messageRate"),
    SOFTWARE("software overhead", "/mpi/network"),
    SHARED_MEMORY("shared memory", "/node"),
    COMPUTE("reducing and copying", "/node"),
    NOISE("noise", "/noise"),
    HAND_OVER("hand-over", "/offload/handOver"),
    HOST_COPY("host copies", "/offload/hostBandwidth"),
    CORE("reduce core", "/offload/clock"),
    BUFFER("buffer", "/offload/buffer");

    /** Only the causes before this number arise for single messages. */
    public static final int OF_MESSAGES = 7;

    private final String label;
    private final String pointer;

    Cause(String label, String pointer) {
        this.label = label;
        this.pointer = pointer;
    }

    public String label() {
        return label;
    }

    /** The part of the machine that decides it. */
    public String pointer() {
        return pointer;
    }
}
