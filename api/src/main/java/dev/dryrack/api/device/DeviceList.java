package dev.dryrack.api.device;

import dev.dryrack.db.queue.WorkerDevice;
import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record DeviceList(
        List<WorkerDevice> items,

        @Doc("The cursor of the next page, or null on the last.") @Nullable
        String next) {}
