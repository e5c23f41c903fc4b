package dev.dryrack.cli.print;

import java.io.PrintWriter;

/** One line that is redrawn on a terminal. Elsewhere, as in a CI log, it prints a line for each tenth of the work. */
public final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;

    private final PrintWriter out;
    private final boolean terminal;
    private String shown = "";
    private int drawn;

    public ProgressBar(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    public void show(String state, long done, long total) {
        int filled = (int) (WIDTH * done / Math.max(1, total));
        String line = "[" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + done + "/" + total + " " + state;
        String step = terminal ? line : state + filled * 10 / WIDTH;
        if (!step.equals(shown)) {
            shown = step;
            out.print(
                    terminal
                            ? "\r" + line + " ".repeat(Math.max(0, drawn - line.length()))
                            : line + System.lineSeparator());
            drawn = line.length();
            out.flush();
        }
    }

    @Override
    public void close() {
        if (terminal && !shown.isEmpty()) {
            out.println();
        }
    }
}
