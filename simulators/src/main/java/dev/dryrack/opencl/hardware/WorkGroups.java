package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("How work-groups share a compute unit.")
public record WorkGroups(
        @Doc(value = "The largest work-group.", unit = "work-items") @Range(min = 1, max = 8192)
        int maxSize,

        @Doc(value = "Work-groups resident at once.", unit = "work-groups") @Range(min = 1, max = 128)
        int maxResident,

        @Doc("Waves resident at once.") @Range(min = 1, max = 128)
        int maxWaves,

        @Doc(value = "Cycles from one work-group's end to the start of the one that takes its place.", unit = "cycles")
        @Range(min = 0, max = 1_000_000)
        int turnover,

        @Doc(
                "Whether one hardware thread runs a work-group, wave after wave, and then its left-over work-items singly.")
        @Default("false")
        boolean oneThread) {}
