package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("A compute unit's schedulers. Each has its own waves, and issues the oldest that is ready.")
public record Issue(
        @Doc("Schedulers in a compute unit.") @Range(min = 1, max = 16)
        int schedulers,

        @Doc(value = "Cycles between a scheduler's turns.", unit = "cycles") @Default("1") @Range(min = 1, max = 64)
        int cadence,

        @Doc("The waves that a scheduler may issue in one turn, each to another unit.")
        @Default("1")
        @Range(min = 1, max = 8)
        int waves,

        @Doc("Slots for one wave's independent instructions in a turn: 2 for dual issue, more for VLIW.")
        @Default("1")
        @Range(min = 1, max = 8)
        int slots,

        @Doc(value = "The least cycles between two turns of one wave.", unit = "cycles")
        @Default("1")
        @Range(min = 1, max = 64)
        int waveGap,

        @Doc("The share of possible pairs that conflicts between register banks break up.")
        @Default("0")
        @Range(min = 0, max = 1)
        double bankConflicts,

        @Doc("For a core that runs out of order, the instructions that may be issued and not yet complete.")
        @Default("0")
        @Range(min = 0, max = 1024)
        int window) {}
