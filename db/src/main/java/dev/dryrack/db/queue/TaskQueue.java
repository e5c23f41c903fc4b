package dev.dryrack.db.queue;

import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Adds tasks to db-scheduler's table, in the caller's transaction. Simulated and measured points share it, in a line for
 * each sort of hardware.
 *
 * <p>db-scheduler runs tasks by priority and then by due time. Here the due time is a turn number, written as a time
 * long past (start-time fair queueing): a task's turn follows that of its owner's last task in the line or, for an owner
 * with none, is the turn now being served. So owners alternate however many tasks each has, and one owner's go in order.
 */
@Component
public class TaskQueue {
    public static final String TABLE = "tasks";

    private static final String SIMULATION = "dryrack";
    private static final String MEASUREMENT = "measurement";

    /**
     * What db-scheduler calls our tasks. Names route nothing, but it runs no task whose name it does not know, so a
     * worker from before measurements shared this table cannot simulate one.
     */
    public static final List<String> NAMES = List.of(SIMULATION, MEASUREMENT);

    private static final String INSERT = """
            insert into tasks (task_name, task_instance, job_id, owner, priority, hardware, privileges, not_before, execution_time)
            values (:name, :id, :job, :owner, :priority, :hardware, :privileges, now() + :delay * interval '1 second',
                coalesce(
                    (select max(execution_time) from tasks
                     where owner = :owner and hardware = :hardware and execution_time < '2000-01-01'),
                    (select min(execution_time) from tasks where hardware = :hardware and execution_time < '2000-01-01'),
                    'epoch') + interval '1 microsecond')
            on conflict do nothing""";

    private final JdbcClient jdbc;
    private final Signals signals;

    TaskQueue(JdbcClient jdbc, Signals signals) {
        this.jdbc = jdbc;
        this.signals = signals;
    }

    public void add(Task task, Ticket ticket) {
        insert(task, ticket, 0);
        if (ticket.needs().simulates()) {
            signals.sendToOneWorker(ticket.needs().hardware());
        } else {
            signals.send(Signals.Channel.TASK_ADDED, ticket.needs().hardware());
        }
    }

    /** Adds a task that no worker takes for a second. It has its turn like any other. */
    public void addLater(Task task, Ticket ticket) {
        insert(task, ticket, 1);
    }

    /** How many of a job's tasks are waiting or running. */
    public int countOf(UUID job) {
        return jdbc.sql("select count(*) from tasks where job_id = ?")
                .param(job)
                .query(Integer.class)
                .single();
    }

    /**
     * Removes a task, unless it has been claimed again since it had this version. db-scheduler's own removal will not
     * do: it commits the connection, even one that is in the caller's transaction.
     */
    public boolean remove(String name, Task task, long version) {
        return jdbc.sql("delete from tasks where task_name = ? and task_instance = ? and version = ?")
                        .params(name, task.id(), version)
                        .update()
                == 1;
    }

    /** Removes a job's tasks. A worker that is running one can then no longer commit it. */
    public void removeAll(UUID job) {
        jdbc.sql("delete from tasks where job_id = ?").param(job).update();
    }

    /** Notes that a task is about to be tried, and gives the number of this try. */
    public int countTry(String name, Task task) {
        return jdbc.sql("update tasks set tries = tries + 1 where task_name = ? and task_instance = ? returning tries")
                .params(name, task.id())
                .query(Integer.class)
                .optional()
                .orElse(0);
    }

    private void insert(Task task, Ticket ticket, int delaySeconds) {
        jdbc.sql(INSERT)
                .param("name", ticket.needs().simulates() ? SIMULATION : MEASUREMENT)
                .param("id", task.id())
                .param("job", task.job())
                .param("owner", ticket.owner())
                .param("priority", ticket.priority())
                .param("hardware", ticket.needs().hardware())
                .param("privileges", ticket.needs().privileges().toArray(String[]::new))
                .param("delay", delaySeconds)
                .update();
    }
}
