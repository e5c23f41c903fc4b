package dev.dryrack.analysis.compare;

import dev.dryrack.job.Point;
import dev.dryrack.kind.Metric;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job, as a comparison sees it.
 *
 * @param swept the keys of its points' {@code params}
 * @param points read once
 * @param flaw why no gate may pass it, if it is unfinished or broken in any part
 */
public record ComparedJob(
        Comparison.Entrant entrant,
        Inputs inputs,
        List<String> swept,
        Map<String, Metric> metrics,
        Iterable<Point> points,
        @Nullable String flaw) {}
