package dev.dryrack.db.machine;

import dev.dryrack.schema.Doc;
import org.jspecify.annotations.Nullable;

@Doc("The latest version of a machine.")
public record MachineSummary(
        String name,
        int version,
        String type,
        String description,
        @Doc("Null for a catalogue machine.") @Nullable String owner,

        @Doc("A retired machine is listed only on request.") boolean retired) {}
