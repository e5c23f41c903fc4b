package dev.dryrack.db.queue;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A piece of a job that one thread runs. Its id says all that there is to it, so the queue stores no other data. */
public sealed interface Task {

    UUID job();

    /** Whether a worker was lost while it had this task. Such a task runs alone, and its tries are counted. */
    boolean suspect();

    String id();

    /** What takes its place when it is lost. */
    List<Task> suspects();

    /** The points from {@code first} up to, but not including, {@code end}. */
    record Points(UUID job, int first, int end, boolean suspect) implements Task {
        /** Enough points that the commit costs little beside them, and few enough to hold the job's lock briefly. */
        private static final int MAX_SIZE = 500;

        public static int clampSize(double points) {
            return (int) Math.max(1, Math.min(MAX_SIZE, points));
        }

        @Override
        public String id() {
            return "points/" + job + "/" + suspect + "/" + first + "/" + end;
        }

        /** Most losses are no point's fault, and single points cost a commit each, so it first runs again whole. */
        @Override
        public List<Task> suspects() {
            return suspect
                    ? IntStream.range(first, end)
                            .<Task>mapToObj(index -> new Points(job, index, index + 1, true))
                            .toList()
                    : List.of(new Points(job, first, end, true));
        }
    }

    /** An artifact that was not stored with its point, and that someone now waits for. */
    record Render(UUID job, int point, String artifact, boolean suspect) implements Task {
        @Override
        public String id() {
            return "render/" + job + "/" + suspect + "/" + point + "/" + artifact;
        }

        @Override
        public List<Task> suspects() {
            return List.of(new Render(job, point, artifact, true));
        }
    }

    static Task parse(String id) {
        String[] parts = id.split("/", 5);
        UUID job = UUID.fromString(parts[1]);
        boolean suspect = Boolean.parseBoolean(parts[2]);
        int point = Integer.parseInt(parts[3]);
        return parts[0].equals("render")
                ? new Render(job, point, parts[4], suspect)
                : new Points(job, point, Integer.parseInt(parts[4]), suspect);
    }
}
