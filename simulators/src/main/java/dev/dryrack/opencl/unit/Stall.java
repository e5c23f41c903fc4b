package dev.dryrack.opencl.unit;

/** What a scheduler's cycle goes on. */
public enum Stall {
    ISSUE("issuing"),
    PIPELINE("pipeline busy"),
    DEPENDENCE("waiting for a result"),
    MEMORY_LATENCY("waiting for a load"),
    MEMORY_QUEUE("memory system busy"),
    LOCAL_LATENCY("waiting for local memory"),
    BANKS("local memory's banks busy"),
    SPILL("waiting for spilled registers"),
    BARRIER("waiting at a barrier"),
    NO_WAVE("no wave to run");

    private final String words;

    Stall(String words) {
        this.words = words;
    }

    @Override
    public String toString() {
        return words;
    }
}
