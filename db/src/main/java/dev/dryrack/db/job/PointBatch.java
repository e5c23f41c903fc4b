package dev.dryrack.db.job;

import dev.dryrack.job.Evaluation;
import dev.dryrack.job.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Points on their way into the database. They go in one statement, which costs a fraction of an entity for each. */
final class PointBatch {
    private static final int FULL = 10_000;
    private static final String INSERT = """
            insert into points (job_id, index, params, metrics, bottleneck, warnings, error, unmet, explanation)
            select job, index, params::json, metrics::json, bottleneck, warnings::json, error, unmet, explanation::json
            from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?)
                as batch (job, index, params, metrics, bottleneck, warnings, error, unmet, explanation)""";

    private final List<UUID> jobs = new ArrayList<>();
    private final List<Evaluation> evaluations = new ArrayList<>();

    void add(UUID job, List<Evaluation> more) {
        jobs.addAll(Collections.nCopies(more.size(), job));
        evaluations.addAll(more);
    }

    boolean isFull() {
        return evaluations.size() >= FULL;
    }

    void insert(JdbcClient jdbc) {
        if (evaluations.isEmpty()) {
            return;
        }
        jdbc.sql(INSERT)
                .params(
                        jobs.toArray(UUID[]::new),
                        points().map(Point::index).toArray(Integer[]::new),
                        json(points().map(Point::params)),
                        json(points().map(Point::metrics)),
                        points().map(point -> StoredJson.storable(point.bottleneck()))
                                .toArray(String[]::new),
                        json(points().map(Point::warnings)),
                        points().map(point -> point.error() == null ? null : StoredJson.storable(point.error()))
                                .toArray(String[]::new),
                        evaluations.stream().map(Evaluation::unmet).toArray(Boolean[]::new),
                        json(evaluations.stream().map(Evaluation::explanation)))
                .update();
    }

    private Stream<Point> points() {
        return evaluations.stream().map(Evaluation::point);
    }

    private static String[] json(Stream<?> values) {
        return values.map(StoredJson::write).toArray(String[]::new);
    }
}
