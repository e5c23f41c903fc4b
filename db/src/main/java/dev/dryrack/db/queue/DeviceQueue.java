package dev.dryrack.db.queue;

import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The queue of points for real devices. A task is one point, and its name is the device's model, so only a worker that
 * has one takes it. A job has one task at a time, which makes jobs take turns point by point.
 */
@Component
public class DeviceQueue {
    public static final String TABLE = "device_tasks";

    public record Turn(String model, UUID job, int point) {
        public static Turn parse(String model, String id) {
            int slash = id.indexOf('/');
            return new Turn(model, UUID.fromString(id.substring(0, slash)), Integer.parseInt(id.substring(slash + 1)));
        }

        String id() {
            return job + "/" + point;
        }
    }

    private final JdbcClient jdbc;
    private final Signals signals;

    DeviceQueue(JdbcClient jdbc, Signals signals) {
        this.jdbc = jdbc;
        this.signals = signals;
    }

    /** Its due time is long past, and only gives the order: no worker's clock can hold it back. */
    public void add(Turn turn, int priority) {
        jdbc.sql("""
                        insert into device_tasks (task_name, task_instance, job_id, priority, execution_time)
                        values (?, ?, ?, ?, now() - interval '1 day')""").params(turn.model(), turn.id(), turn.job(), priority).update();
        signals.send(Signals.Channel.DEVICE_TASK_ADDED, "");
    }

    /** Removes a task in the caller's transaction, unless it has been claimed again since it had this version. */
    public boolean remove(Turn turn, long version) {
        return jdbc.sql("delete from device_tasks where task_name = ? and task_instance = ? and version = ?")
                        .params(turn.model(), turn.id(), version)
                        .update()
                == 1;
    }

    public void removeAll(UUID job) {
        jdbc.sql("delete from device_tasks where job_id = ?").param(job).update();
    }

    /** Notes that a task is about to be tried, and gives the number of this try. */
    public int countTry(Turn turn) {
        return jdbc.sql(
                        "update device_tasks set tries = tries + 1 where task_name = ? and task_instance = ? returning tries")
                .params(turn.model(), turn.id())
                .query(Integer.class)
                .optional()
                .orElse(0);
    }
}
