package dev.dryrack.db.queue;

import dev.dryrack.kind.Capability;

/** A task's place in the queue: whose turn it takes, how urgent it is, and which workers may claim it. */
public record Ticket(String owner, int priority, Capability needs) {}
