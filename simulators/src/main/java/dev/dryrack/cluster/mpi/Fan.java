package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Pattern;

/** How the messages that a rank has under way at once are spread. */
enum Fan {
    /** Each rank sends as many as it receives. */
    EVEN,
    /** Many go to one rank, whose own rate limits them. */
    IN,
    /** One rank sends many, one after another. */
    OUT;

    static Fan of(Pattern pattern) {
        return pattern.fanIn() == pattern.fanOut() ? EVEN : pattern.fanIn() > pattern.fanOut() ? IN : OUT;
    }
}
