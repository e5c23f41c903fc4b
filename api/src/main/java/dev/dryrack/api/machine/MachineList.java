package dev.dryrack.api.machine;

import dev.dryrack.db.machine.MachineSummary;
import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record MachineList(
        List<MachineSummary> items,

        @Doc("The cursor of the next page, or null on the last.") @Nullable
        String next) {}
