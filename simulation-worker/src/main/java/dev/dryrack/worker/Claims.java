package dev.dryrack.worker;

import com.github.kagkarlsson.scheduler.jdbc.JdbcTaskRepositoryContext;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.Execution;
import java.time.Instant;
import java.util.List;

/**
 * Claims no more tasks than a worker has free threads.
 *
 * <p>db-scheduler's own statement has its limit in a subquery. When the table was nearly empty at its last analysis,
 * PostgreSQL runs that subquery once for each row, and one worker takes the whole queue. A materialized query runs once.
 */
final class Claims extends PostgreSqlJdbcCustomization {
    Claims() {
        super(/* useGenericLockAndFetch= */ false, /* persistTimestampInUTC= */ false);
    }

    @Override
    public List<Execution> lockAndFetchSingleStatement(
            JdbcTaskRepositoryContext context, Instant now, int limit, boolean orderByPriority) {
        // The table holds tasks of one name. A condition on it would draw the planner away from the index tasks_due.
        String claim = """
                with due as materialized (
                    select task_name, task_instance from tasks
                    where not picked and execution_time <= ?
                    order by priority desc, execution_time
                    limit %s for update skip locked)
                update tasks set picked = true, picked_by = ?, last_heartbeat = ?, version = version + 1
                from due where (tasks.task_name, tasks.task_instance) = (due.task_name, due.task_instance)
                returning tasks.*""".formatted(limit);
        return context.jdbcRunner.query(
                claim,
                statement -> {
                    setInstant(statement, 1, now);
                    statement.setString(2, context.schedulerName.getName());
                    setInstant(statement, 3, now);
                },
                context.resultSetMapper.get());
    }
}
