package dev.dryrack.job;

/**
 * How much one job may ask for. Work is in the units of {@link Work}.
 *
 * @param points in a job
 */
public record WorkLimits(int points, double workPerPoint, double workPerJob) {
    public static final int DEFAULT_POINTS = 250_000;
    public static final double DEFAULT_WORK_PER_POINT = 2e9;
    public static final double DEFAULT_WORK_PER_JOB = 1e12;
    public static final WorkLimits DEFAULT =
            new WorkLimits(DEFAULT_POINTS, DEFAULT_WORK_PER_POINT, DEFAULT_WORK_PER_JOB);
}
