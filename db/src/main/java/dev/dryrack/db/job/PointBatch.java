package dev.dryrack.db.job;

import dev.dryrack.job.Evaluation;
import dev.dryrack.job.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Points on their way into the database. They go in one statement, which costs a fraction of an entity for each. Their
 * JSON is written as they are added, so that a worker does it before it locks their job.
 */
public final class PointBatch {
    private static final int FULL = 10_000;
    private static final String INSERT = """
            insert into points (job_id, index, params, metrics, bottleneck, warnings, error, unmet, explanation)
            select job, index, params::json, metrics::json, bottleneck, warnings::json, error, unmet, explanation::json
            from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?)
                as batch (job, index, params, metrics, bottleneck, warnings, error, unmet, explanation)""";

    private record Row(
            UUID job, Evaluation evaluation, String params, String metrics, String warnings, String explanation) {
        Point point() {
            return evaluation.point();
        }

        @Nullable
        String error() {
            String error = point().error();
            return error == null ? null : StoredJson.storable(error);
        }
    }

    private final List<Row> rows = new ArrayList<>();

    PointBatch() {}

    public static PointBatch of(UUID job, List<Evaluation> evaluations) {
        PointBatch batch = new PointBatch();
        batch.add(job, evaluations);
        return batch;
    }

    void add(UUID job, List<Evaluation> evaluations) {
        for (Evaluation evaluation : evaluations) {
            Point point = evaluation.point();
            rows.add(new Row(
                    job,
                    evaluation,
                    StoredJson.write(point.params()),
                    StoredJson.write(point.metrics()),
                    StoredJson.write(point.warnings()),
                    StoredJson.write(evaluation.explanation())));
        }
    }

    List<Evaluation> evaluations() {
        return rows.stream().map(Row::evaluation).toList();
    }

    boolean isFull() {
        return rows.size() >= FULL;
    }

    void insert(JdbcClient jdbc) {
        if (rows.isEmpty()) {
            return;
        }
        jdbc.sql(INSERT)
                .params(
                        column(Row::job, UUID[]::new),
                        column(row -> row.point().index(), Integer[]::new),
                        column(Row::params, String[]::new),
                        column(Row::metrics, String[]::new),
                        column(row -> StoredJson.storable(row.point().bottleneck()), String[]::new),
                        column(Row::warnings, String[]::new),
                        rows.stream().map(Row::error).toArray(String[]::new),
                        column(row -> row.evaluation().unmet(), Boolean[]::new),
                        column(Row::explanation, String[]::new))
                .update();
    }

    private <T> T[] column(Function<Row, T> value, IntFunction<T[]> array) {
        return rows.stream().map(value).toArray(array);
    }
}
