package dev.dryrack.analysis.compare;

import dev.dryrack.job.Point;
import dev.dryrack.kind.Metric;
import java.util.List;
import java.util.Map;

/**
 * A job, as a comparison sees it.
 *
 * @param swept the keys of its points' {@code params}
 * @param points read once
 */
public record Run(
        Comparison.Entrant entrant,
        Inputs inputs,
        List<String> swept,
        Map<String, Metric> metrics,
        Iterable<Point> points) {}
