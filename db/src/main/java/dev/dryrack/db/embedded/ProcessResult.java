package dev.dryrack.db.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** How a short-lived program ended, and what it printed on either stream. */
record ProcessResult(boolean succeeded, String output) {

    /** Runs a program to its end. One that cannot be started has failed like any other. */
    static ProcessResult of(List<String> command) {
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        // PGDATA, PGPORT and their like describe some other server of the user's.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        // Messages are searched for English words, and macOS refuses to start a server with no valid locale.
        builder.environment().put("LC_ALL", "C");
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return new ProcessResult(process.onExit().join().exitValue() == 0, output);
        } catch (IOException e) {
            return new ProcessResult(false, String.valueOf(e.getMessage()));
        }
    }

    /** The line of the output that best says what went wrong. */
    String complaint() {
        return output.lines()
                .filter(line -> line.contains("error"))
                .findFirst()
                .or(() -> output.lines().findFirst())
                .orElse("it gave no reason");
    }
}
