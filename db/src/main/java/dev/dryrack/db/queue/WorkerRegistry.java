package dev.dryrack.db.queue;

import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The workers that have been heard from lately, by the database's clock. */
@Component
public class WorkerRegistry {
    static final String LIVE = "seen_at > now() - interval '8 seconds'";

    public record Capacity(int workers, int threads) {}

    private final JdbcClient jdbc;

    WorkerRegistry(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void announce(UUID worker, int threads, String modelVersion) {
        jdbc.sql("insert into workers values (?, ?, ?, now()) on conflict (id) do update set seen_at = now()")
                .params(worker, threads, modelVersion)
                .update();
    }

    /** Removes a worker, and any that died long ago without saying so. */
    public void withdraw(UUID worker) {
        jdbc.sql("delete from workers where id = ? or seen_at < now() - interval '1 day'")
                .param(worker)
                .update();
    }

    public Capacity capacity() {
        return jdbc.sql("select count(*) as workers, coalesce(sum(threads), 0) as threads from workers where " + LIVE)
                .query(Capacity.class)
                .single();
    }

    public boolean anyOf(String modelVersion) {
        return jdbc.sql("select exists (select from workers where model_version = ? and " + LIVE + ")")
                .param(modelVersion)
                .query(Boolean.class)
                .single();
    }
}
