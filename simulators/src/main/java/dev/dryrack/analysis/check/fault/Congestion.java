package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;

/** The fabric drops or holds back packets: other jobs' traffic, colliding routes, or flow control that is set up badly. */
final class Congestion implements Fault {
    @Override
    public Traits traits() {
        return new Traits("congestion", 0.15, 0, "rdma statistic show link");
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.shownBy(Sign.FABRIC_ERRORS);
    }

    @Override
    public String name() {
        return "Congestion or loss in the fabric";
    }

    @Override
    public String remedy() {
        return "Compare the ports' counters before and after a run. On RoCE, see that PFC, ECN and the traffic class"
                + " agree on cards and switches. Try a pair of nodes on one leaf, when no other job runs.";
    }

    /** Two nodes seldom share a link with anyone. */
    @Override
    public double likelihoodBesides(Symptoms symptoms) {
        return symptoms.crossesNetwork()
                ? symptoms.likelihoodIfUsually(2.5)
                        * (symptoms.workload().nodes() > 2 ? 1 : 0.15)
                        * (symptoms.erratic() ? 4 : 1)
                : 0;
    }
}
