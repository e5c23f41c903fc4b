package dev.dryrack.db.job;

import dev.dryrack.job.Explanation;
import dev.dryrack.job.Point;

public record ExplainedPoint(Point point, Explanation explanation) {}
