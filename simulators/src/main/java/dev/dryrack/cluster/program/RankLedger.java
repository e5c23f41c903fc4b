package dev.dryrack.cluster.program;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps account of one rank's time. While the rank computes nothing, its time goes to the chain of communication that
 * ends the wait, and not to whatever else happened to be under way.
 */
final class RankLedger {
    /** A longer chain is settled in pieces. */
    private static final int LONGEST_CHAIN = 64;

    /** @param begun when its last member came */
    private record Ended(int category, double posted, double begun, double ended) {}

    private final List<Ended> chain = new ArrayList<>(0);

    /** By category, the last being the waiting for other ranks. */
    final double[] exposed;

    double computeTime;
    double communicationTime;
    double lastEvent;

    private int computing;
    private int communicating;
    private double idleSince;

    RankLedger(int categories) {
        exposed = new double[categories + 1];
    }

    void started(boolean compute, double now) {
        passTime(now);
        if (computing == 0 && communicating == 0) {
            idleSince = now;
        }
        if (compute && computing++ == 0) {
            settle(now);
        }
        communicating += compute ? 0 : 1;
    }

    void computed(double now) {
        passTime(now);
        if (--computing == 0) {
            idleSince = now;
        }
    }

    void communicated(int category, double posted, double begun, double now) {
        passTime(now);
        communicating--;
        if (computing == 0) {
            chain.add(new Ended(category, posted, begun, now));
            if (communicating == 0 || chain.size() == LONGEST_CHAIN) {
                settle(now);
            }
        }
    }

    void passTime(double now) {
        computeTime += computing > 0 ? now - lastEvent : 0;
        communicationTime += communicating > 0 ? now - lastEvent : 0;
        lastEvent = now;
    }

    /** Walks back from now, through what ended as the next began. */
    private void settle(double now) {
        double until = now;
        for (int i = chain.size() - 1; i >= 0 && until > idleSince; i--) {
            Ended link = chain.get(i);
            if (link.ended <= until) {
                double begun = Math.max(link.begun, idleSince);
                double posted = Math.max(link.posted, idleSince);
                exposed[link.category] += until - begun;
                exposed[exposed.length - 1] += begun - posted;
                until = posted;
            }
        }
        exposed[exposed.length - 1] += until - idleSince;
        chain.clear();
        idleSince = now;
    }
}
