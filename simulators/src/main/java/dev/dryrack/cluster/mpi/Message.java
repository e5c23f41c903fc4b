package dev.dryrack.cluster.mpi;

import org.jspecify.annotations.Nullable;

/** A message from its sending until it has been received. Its clock is when it could next move. */
final class Message extends Clock {
    final int id;

    int from;
    int to;
    long tag;
    double bytes;
    double slowdown;
    Transport transport;
    Channel channel = Channel.FREE;
    Fan fan = Fan.EVEN;
    boolean local;
    boolean arrived;

    /** Whether it took one of its receiver's credits. */
    boolean onCredit;

    /** Null if it was sent eagerly. */
    @Nullable
    Request sender;

    /** Null until a receive matches it. */
    @Nullable
    Request receiver;

    /** In a mailbox, or in the pool. */
    @Nullable
    Message next;

    Message(int id, Transport transport) {
        this.id = id;
        this.transport = transport;
    }

    void take(Transport transport, Channel channel, Fan fan) {
        this.transport = transport;
        this.channel = channel;
        this.fan = fan;
    }
}
