package dev.dryrack.db.queue;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Totals over all workers. Each gathers its own in memory, so that tasks do not contend for one row. */
@Component
public class Counters {
    public enum Name {
        POINTS,
        FAILED_POINTS,
        LOST_TASKS
    }

    private final JdbcClient jdbc;
    private final Map<Name, Long> unsaved = new ConcurrentHashMap<>();

    Counters(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Adds to a total if the caller's transaction commits. */
    public void add(Name name, long amount) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                unsaved.merge(name, amount, Long::sum);
            }
        });
    }

    public synchronized void save() {
        unsaved.forEach((name, amount) -> {
            if (amount > 0) {
                jdbc.sql(
                                "insert into counters values (?, ?) on conflict (name) do update set value = counters.value + excluded.value")
                        .params(name.name(), amount)
                        .update();
                unsaved.merge(name, -amount, Long::sum);
            }
        });
    }

    public long total(Name name) {
        return jdbc.sql("select value from counters where name = ?")
                .param(name.name())
                .query(Long.class)
                .optional()
                .orElse(0L);
    }
}
