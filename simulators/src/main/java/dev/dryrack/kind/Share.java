package dev.dryrack.kind;

import dev.dryrack.schema.Doc;

@Doc("A part of a point's time. The parts add up to the whole.")
public record Share(
        @Doc("What the time goes on.") String name,
        @Doc("In microseconds.") double time) {}
