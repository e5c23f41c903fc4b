package dev.dryrack.job;

/**
 * How much one job may ask for. Work is in the units of {@link Work}.
 *
 * @param points in a job
 */
public record WorkLimits(int points, double workPerPoint, double workPerJob) {
    public static final WorkLimits DEFAULT = new WorkLimits(250_000, 2e9, 1e12);
}
