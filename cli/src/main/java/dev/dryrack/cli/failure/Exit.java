package dev.dryrack.cli.failure;

/** The exit codes of every command. */
public final class Exit {
    public static final int SUCCESS = 0;

    /** The command worked, and its answer is bad news: worse, slower, failed, or a requirement not met. */
    public static final int BAD_VERDICT = 1;

    public static final int ERROR = 2;

    private Exit() {}
}
