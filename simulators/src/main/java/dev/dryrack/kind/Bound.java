package dev.dryrack.kind;

import dev.dryrack.schema.Doc;

@Doc("The least time that the hardware allows, whatever the algorithm.")
public record Bound(
        @Doc("What sets the bound.") String name,
        @Doc("In microseconds.") double time,

        @Doc("The point's time over the bound: 1 is as fast as can be.")
        double ratio) {}
