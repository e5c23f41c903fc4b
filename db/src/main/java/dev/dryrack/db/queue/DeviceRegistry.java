package dev.dryrack.db.queue;

import dev.dryrack.kind.RealDevice;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The real devices of the workers that are alive. */
@Component
public class DeviceRegistry {
    private final JdbcClient jdbc;

    DeviceRegistry(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The devices go when the worker withdraws. */
    public void announce(UUID worker, List<RealDevice> devices) {
        for (int index = 0; index < devices.size(); index++) {
            jdbc.sql("insert into devices values (?, ?, ?::json) on conflict do nothing")
                    .params(worker, index, Json.tree(devices.get(index)).toString())
                    .update();
        }
    }

    public List<WorkerDevice> live() {
        return jdbc.sql("select worker_id, index, description from devices join workers on id = worker_id where "
                        + WorkerRegistry.LIVE + " order by description ->> 'name', worker_id, index")
                .query((row, number) -> {
                    RealDevice device = Json.MAPPER.readValue(row.getString("description"), RealDevice.class);
                    return new WorkerDevice(device.name(), row.getString("worker_id"), row.getInt("index"), device);
                })
                .list();
    }
}
