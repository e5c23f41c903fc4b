package dev.dryrack.db.embedded;

/** The embedded server could not start or stop. The message is one line, fit to show to the user. */
public final class PostgresException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PostgresException(String message) {
        super(message);
    }

    PostgresException(String message, Throwable cause) {
        super(message, cause);
    }
}
