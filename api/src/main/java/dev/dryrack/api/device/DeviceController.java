package dev.dryrack.api.device;

import dev.dryrack.api.http.Queries;
import dev.dryrack.db.queue.DeviceRegistry;
import dev.dryrack.db.queue.WorkerDevice;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/devices")
@Tag(name = "Devices")
class DeviceController {
    private final DeviceRegistry devices;

    DeviceController(DeviceRegistry devices) {
        this.devices = devices;
    }

    @GetMapping
    @Operation(summary = "List the real devices of the workers that are running, by model")
    DeviceList listDevices(
            @RequestParam @Nullable String cursor, @RequestParam(defaultValue = Queries.DEFAULT_LIMIT) int limit) {
        List<WorkerDevice> all = devices.live();
        long first = Math.max(0, Math.min(all.size(), Queries.cursor(cursor, 0)));
        long end = first + Queries.limit(limit);
        return new DeviceList(
                all.stream().skip(first).limit(limit).toList(), end < all.size() ? Long.toString(end) : null);
    }
}
