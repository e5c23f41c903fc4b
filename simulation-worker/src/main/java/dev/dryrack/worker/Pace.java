package dev.dryrack.worker;

import dev.dryrack.db.queue.Task;
import java.time.Duration;

/**
 * How quickly a thread gets through a job's points, and so how many to put in a task.
 *
 * <p>One job's commits take turns under its row's lock, so tasks grow with the threads that share it. A job that comes
 * later still finds a thread free as often.
 */
record Pace(double pointsASecond) {
    static final Pace UNKNOWN = new Pace(0);

    /** Beside this, a commit costs little. */
    private static final double SHORTEST_SECONDS = 0.25;

    /** It bounds the work that is lost with a worker. */
    private static final double LONGEST_SECONDS = 4;

    private static final int COMMITS_A_SECOND = 64;
    private static final int MAX_OVERRUN = 4;

    static Pace of(int points, Duration took) {
        return new Pace(1e9 * points / Math.max(1, took.toNanos()));
    }

    /** A job's first task is cut from an estimate of its work, to the shortest length. */
    static Pace ofFirst(Task.Points task) {
        return new Pace((task.end() - task.first()) / SHORTEST_SECONDS);
    }

    /** After which a task stops, between points, and hands the rest back. */
    static Duration budget(int threads) {
        return Duration.ofMillis(Math.round(1000 * MAX_OVERRUN * seconds(threads)));
    }

    /** Near a job's end tasks shrink again, so that no thread is left with a long one while the others idle. */
    int taskSize(int pointsLeft, int threads) {
        double share = Math.ceil((double) pointsLeft / threads);
        return Math.max(smallestTask(), Task.Points.clampSize(Math.min(share, pointsASecond * seconds(threads))));
    }

    int smallestTask() {
        return Task.Points.clampSize(pointsASecond * SHORTEST_SECONDS);
    }

    private static double seconds(int threads) {
        return Math.max(SHORTEST_SECONDS, Math.min(LONGEST_SECONDS, (double) threads / COMMITS_A_SECOND));
    }
}
