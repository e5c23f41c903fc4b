package dev.dryrack.cluster.program;

import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.mpi.Run;

/** Communication that several ranks join, each as a member. One exchange serves any number of calls. */
public sealed interface Exchange {
    int members();

    /** MPI's schedule, message by message. Each member starts when it gets there, and ends when it is through. */
    record Stepwise(Run run, Communicator communicator, double callOverhead) implements Exchange {
        @Override
        public int members() {
            return communicator.size();
        }
    }

    /** One flow, which starts when the last member gets there and ends for all at once. */
    record Whole(Flow flow, int members) implements Exchange {}
}
