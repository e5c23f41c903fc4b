package dev.dryrack.db.queue;

import dev.dryrack.kind.Capability;
import dev.dryrack.schema.Json;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The workers that have been heard from lately, by the database's clock. */
@Component
public class WorkerRegistry {
    static final String LIVE = "seen_at > now() - interval '8 seconds'";

    public record Capacity(int workers, int threads) {}

    private final JdbcClient jdbc;

    public WorkerRegistry(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** @param offers the real hardware that it has */
    public void announce(UUID worker, int threads, String modelVersion, Collection<Capability> offers) {
        jdbc.sql("""
   insert into workers values (?, ?, ?, now(), ?::jsonb)
   on conflict (id) do update set seen_at = now(), offers = excluded.offers""")
                .params(worker, threads, modelVersion, Json.tree(offers).toString())
                .update();
    }

    public boolean anyOffers(Capability needs) {
        return jdbc.sql("select exists (select from workers where offers @> ?::jsonb and " + LIVE + ")")
                .param(Json.tree(List.of(needs)).toString())
                .query(Boolean.class)
                .single();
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
