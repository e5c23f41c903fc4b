package dev.dryrack.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;

/** The tools whose traces are read. */
enum TraceFormat {
    CHAKRA("Chakra", "record", true),
    KINETO("PyTorch profiler", "event", true),
    GOAL("GOAL", "line", false),
    SIMGRID("SimGrid", "line", false);

    /** How much of a file's start {@link #of} looks at. */
    static final int HEAD_BYTES = 8192;

    private static final Pattern JSON = Pattern.compile("\uFEFF?\\s*+(\\{\\s*+\"|\\[\\s*+\\{)");
    private static final Pattern NUM_RANKS = Pattern.compile("(?im)^\uFEFF?[ \\t]*+num_ranks\\s");
    private static final Pattern ACTION = Pattern.compile(
            "(?im)^\uFEFF?[ \\t]*+\\d++[ \\t]++(init|finalize|compute|sleep|i?send|i?recv|barrier|bcast|all|reduce|gather|scatter|comm_)");

    /** The metadata's length, and then the tag of its version or of an attribute. */
    private static final Pattern METADATA = Pattern.compile("(?s).{1,3}?[\\x0a\\x12].{0,8}[\\x00-\\x08]");

    final String title;

    /** What a place in its files is counted in. */
    final String unit;

    final boolean isOfGpus;

    TraceFormat(String title, String unit, boolean isOfGpus) {
        this.title = title;
        this.unit = unit;
        this.isOfGpus = isOfGpus;
    }

    /** Any JSON counts as a profile here. Only reading it tells whether it is one. */
    static Optional<TraceFormat> of(byte[] head) {
        String text = new String(head, UTF_8);
        if (JSON.matcher(text).lookingAt()) {
            return Optional.of(KINETO);
        }
        if (METADATA.matcher(text).lookingAt()) {
            return Optional.of(CHAKRA);
        }
        if (NUM_RANKS.matcher(text).find()) {
            return Optional.of(GOAL);
        }
        return ACTION.matcher(text).find() ? Optional.of(SIMGRID) : Optional.empty();
    }
}
