package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.schema.InvalidInputException;

/** How closely messages are simulated. */
public enum Fidelity {
    AUTO,
    FLOW,
    ROUNDS;

    public static final String DOC =
            "flow follows every message over shared links, and rounds costs step by step. auto takes "
                    + "flow where that is quick, and passes smoothly to rounds where it is not.";

    /** Each takes about 700 bytes at flow fidelity. */
    private static final long MAX_MESSAGES_AT_ONCE = 1 << 20;

    /** {@code auto} passes from flow to rounds over this many doublings of the work. */
    private static final double FADE = 4;

    /**
     * How much of a result comes from flow fidelity, from 0 to 1. The two fidelities differ a little, so a switch from
     * one to the other would put a step into a curve. {@code auto} weighs both where neither has the say.
     *
     * @param affordable the work at which {@code auto} has come to rounds alone
     * @throws InvalidInputException if flow is asked for, and cannot hold so many messages
     */
    public double flowShare(Cluster cluster, double flowWork, double affordable, long messagesAtOnce) {
        if (this == FLOW && messagesAtOnce > MAX_MESSAGES_AT_ONCE) {
            throw new InvalidInputException(
                    "/spec/fidelity",
                    "flow fidelity follows at most " + MAX_MESSAGES_AT_ONCE
                            + " ranks or messages at once, and this has " + messagesAtOnce + "; use rounds");
        }
        if (this != AUTO || cluster.preferRounds()) {
            return this == FLOW ? 1 : 0;
        }
        return Math.max(0, Math.min(1, Math.log(affordable / flowWork) / Math.log(2) / FADE));
    }

    /** That which has the larger share. */
    public static Fidelity of(double flowShare) {
        return flowShare >= 0.5 ? FLOW : ROUNDS;
    }
}
