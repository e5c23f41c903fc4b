package dev.dryrack.db.job;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** How much work is waiting. */
@Component
public class Backlog {
    private final JdbcClient jdbc;

    Backlog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public double jobs(JobState state) {
        return jdbc.sql("select count(*) from jobs where state = ?")
                .param(state.name())
                .query(Double.class)
                .single();
    }

    /** An owner's jobs that have not ended. */
    public int activeJobsOf(String owner) {
        return jdbc.sql("select count(*) from jobs where owner = ? and finished_at is null")
                .param(owner)
                .query(Integer.class)
                .single();
    }

    /** The points that queued and running jobs have yet to finish. */
    public double points() {
        return number("select coalesce(sum(total - done), 0) from jobs where finished_at is null");
    }

    /** How long the oldest job that no worker has begun has waited. */
    public double oldestSeconds() {
        return number(
                "select coalesce(extract(epoch from now() - min(created_at)), 0) from jobs where state = 'QUEUED'");
    }

    private double number(String sql) {
        return jdbc.sql(sql).query(Double.class).single();
    }
}
