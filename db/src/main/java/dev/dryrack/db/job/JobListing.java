package dev.dryrack.db.job;

import dev.dryrack.schema.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists of jobs, newest first. */
@Component
public class JobListing {
    /** A page ends early once its requests are this long, so that a list of large jobs cannot fill the heap. */
    private static final int MAX_REQUEST_CHARACTERS = 8 << 20;

    /** A menu of labels should not cost more as the years go by. */
    private static final int LABELLED_JOBS = 20_000;

    /** @param next what to pass as {@code before} for the following page, if there is one */
    public record Page(List<StoredJob> jobs, @Nullable Long next) {}

    public record LabelUse(
            @Doc("KEY:VALUE.") String label,

            @Doc("How many of the newest 20,000 labelled jobs have it.")
            long jobs) {}

    private record Entry(UUID id, long seq, int requestLength) {}

    private final JobRepository jobs;
    private final JdbcClient jdbc;

    JobListing(JobRepository jobs, JdbcClient jdbc) {
        this.jobs = jobs;
        this.jdbc = jdbc;
    }

    /** The labels of the newest jobs that have any, the most recently used first. */
    public List<LabelUse> labels(int limit) {
        return jdbc.sql("""
                select substr(tag, length('label:') + 1), count(*)
                from (select seq, tags from jobs where tags[1] like 'label:%' order by seq desc limit ?) newest, unnest(tags) tag
                where tag like 'label:%' group by tag order by max(seq) desc, tag limit ?""")
                .params(LABELLED_JOBS, limit)
                .query((row, number) -> new LabelUse(row.getString(1), row.getLong(2)))
                .list();
    }

    public Page list(JobFilter filter, long before, int limit) {
        Map<String, Object> conditions = filter.conditions();
        conditions.put("seq < ?", before);
        List<Entry> entries = jdbc.sql("select id, seq, request_length from jobs where "
                        + String.join(" and ", conditions.keySet()) + " order by seq desc limit " + (limit + 1))
                .params(List.copyOf(conditions.values()))
                .query((row, number) -> new Entry(row.getObject(1, UUID.class), row.getLong(2), row.getInt(3)))
                .list();
        List<UUID> ids = new ArrayList<>();
        long characters = 0;
        for (Entry entry : entries) {
            if (ids.size() == limit || characters > MAX_REQUEST_CHARACTERS) {
                return new Page(
                        jobs.newestFirst(ids), entries.get(ids.size() - 1).seq());
            }
            ids.add(entry.id());
            characters += entry.requestLength();
        }
        return new Page(ids.isEmpty() ? List.of() : jobs.newestFirst(ids), null);
    }
}
