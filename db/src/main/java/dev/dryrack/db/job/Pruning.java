package dev.dryrack.db.job;

import java.sql.Timestamp;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes old jobs. Baselines' jobs stay, and so does whatever a job that stays refers to. */
@Component
public class Pruning {
    /** Each batch is a transaction of its own, so that locks are brief. It is materialized so that its limit holds. */
    private static final String DELETE_BATCH = """
            with batch as materialized (
                select id from jobs
                where finished_at < ? and (? = '' or owner = ?)
                  and not exists (select from baselines where job_id = jobs.id)
                  and not exists (select from job_inputs where input_id = jobs.id)
                limit 200 for update skip locked)
            delete from jobs using batch where jobs.id = batch.id""";

    private final JdbcClient jdbc;

    Pruning(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Deletes the jobs that ended before the cutoff, and counts them. A job that only such jobs needed goes too, in a
     * later batch.
     *
     * @param owner empty for everyone's
     */
    public int deleteEndedBefore(Instant cutoff, String owner) {
        int total = 0;
        int deleted;
        do {
            deleted = jdbc.sql(DELETE_BATCH)
                    .params(Timestamp.from(cutoff), owner, owner)
                    .update();
            total += deleted;
        } while (deleted > 0);
        return total;
    }
}
