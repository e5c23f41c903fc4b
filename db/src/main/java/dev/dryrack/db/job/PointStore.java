package dev.dryrack.db.job;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.job.Point;
import dev.dryrack.kind.Measurements;
import jakarta.persistence.EntityManager;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Jobs' points. They are added through {@link JobStore#record}, and never change. */
@Component
public class PointStore {
    private static final int PAGE = 2000;

    private final PointRepository points;
    private final EntityManager entities;
    private final JdbcClient jdbc;

    PointStore(PointRepository points, EntityManager entities, JdbcClient jdbc) {
        this.points = points;
        this.entities = entities;
        this.jdbc = jdbc;
    }

    /** At most {@code limit} points whose index is above {@code after}, in order. */
    public List<Point> page(UUID job, int after, int limit) {
        return points.page(job, after, limit).stream()
                .map(StoredPoint.Row::point)
                .toList();
    }

    /** Those of the points that are finished, in order. */
    public List<Point> at(UUID job, int[] indices) {
        return points.at(job, indices).stream().map(StoredPoint.Row::point).toList();
    }

    /** Every point in order, read a page at a time as it is iterated, with no connection held in between. */
    public Iterable<Point> all(UUID job) {
        return () -> new Iterator<>() {
            private List<Point> page = page(job, -1, PAGE);
            private int next;

            @Override
            public boolean hasNext() {
                if (next == PAGE) {
                    page = page(job, page.get(PAGE - 1).index(), PAGE);
                    next = 0;
                }
                return next < page.size();
            }

            @Override
            public Point next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return page.get(next++);
            }
        };
    }

    public Optional<ExplainedPoint> find(UUID job, int index) {
        return points.findById(new StoredPoint.Key(job, index)).map(StoredPoint::explained);
    }

    /** Why no gate may pass a job, if it is unfinished or broken in any part. */
    public Optional<String> flawOf(StoredJob job) {
        if (job.state() != JobState.SUCCEEDED) {
            return Optional.of(requireNonNullElse(
                    job.error(),
                    "it is %s, with %d of %d points done".formatted(job.state(), job.done(), job.total())));
        }
        return points.firstWithErrorOrWarning(job.id(), Measurements.MARKED_WRONG)
                .map(row ->
                        "at point " + row.index() + ", " + requireNonNullElse(row.error(), Measurements.MARKED_WRONG));
    }

    /** The indices of the points that miss the job's {@code require}. */
    public List<Integer> unmet(UUID job) {
        return points.unmet(job);
    }

    void add(UUID job, PointBatch batch, Map<Integer, Map<String, byte[]>> artifacts) {
        add(batch);
        artifacts.forEach((index, contents) -> contents.forEach((name, content) ->
                entities.persist(new StoredArtifact(new StoredArtifact.Key(job, index, name), content, null, null))));
    }

    void add(PointBatch batch) {
        batch.insert(jdbc);
    }

    /** The first point's error, if every point has one. */
    Optional<String> errorIfNoneRan(UUID job) {
        return points.existsByJobIdAndErrorIsNull(job)
                ? Optional.empty()
                : page(job, -1, 1).stream().findFirst().map(Point::error);
    }

    void removeAll(UUID job) {
        points.deleteAllOf(job);
    }
}
