package dev.dryrack.db.job;

import dev.dryrack.job.Explanation;
import dev.dryrack.job.Point;
import dev.dryrack.schema.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A point's row, for reading. {@link PointBatch} writes them. */
@Entity
@Table(name = "points")
@IdClass(StoredPoint.Key.class)
@Immutable
class StoredPoint {
    record Key(UUID jobId, int index) {}

    /** The columns that lists read, which leave the explanation out. */
    record Row(
            int index,
            String params,
            String metrics,
            String bottleneck,
            String warnings,
            @Nullable String error) {
        Point point() {
            return new Point(
                    index,
                    StoredJson.object(params),
                    StoredJson.read(metrics, StoredJson.NUMBER_BY_NAME),
                    bottleneck,
                    StoredJson.read(warnings, StoredJson.TEXTS),
                    error);
        }
    }

    @Id
    UUID jobId;

    @Id
    private int index;

    private String params;
    private String metrics;
    private String bottleneck;
    private String warnings;
    private @Nullable String error;
    boolean unmet;
    private String explanation;

    ExplainedPoint explained() {
        return new ExplainedPoint(
                new Row(index, params, metrics, bottleneck, warnings, error).point(),
                Json.MAPPER.readValue(explanation, Explanation.class));
    }
}
