package dev.dryrack.worker;

import com.github.kagkarlsson.scheduler.jdbc.JdbcTaskRepositoryContext;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.Execution;
import dev.dryrack.kind.Capability;
import java.time.Instant;
import java.util.List;

/**
 * Claims no more tasks than a lane has free threads, and only those that it is able to run.
 *
 * <p>db-scheduler's own statement has its limit in a subquery. When the table was nearly empty at its last analysis,
 * PostgreSQL runs that subquery once for each row, and one worker takes the whole queue. A materialized query runs once.
 */
final class Claims extends PostgreSqlJdbcCustomization {
    private final Capability offer;

    Claims(Capability offer) {
        super(/* useGenericLockAndFetch= */ false, /* persistTimestampInUTC= */ false);
        this.offer = offer;
    }

    @Override
    public List<Execution> lockAndFetchSingleStatement(
            JdbcTaskRepositoryContext context, Instant now, int limit, boolean orderByPriority) {

        String claim = """
                with due as materialized (
                    select task_name, task_instance from tasks
                    where not picked and hardware = ? and privileges <@ ?::text[] and not_before <= now()
                    order by priority desc, execution_time
                    limit %s for update skip locked)
                update tasks set picked = true, picked_by = ?, last_heartbeat = ?, version = version + 1
                from due where (tasks.task_name, tasks.task_instance) = (due.task_name, due.task_instance)
                returning tasks.*""".formatted(limit);
        return context.jdbcRunner.query(
                claim,
                statement -> {
                    statement.setString(1, offer.hardware());
                    statement.setObject(2, offer.privileges().toArray(String[]::new));
                    statement.setString(3, context.schedulerName.getName());
                    setInstant(statement, 4, now);
                },
                context.resultSetMapper.get());
    }
}
