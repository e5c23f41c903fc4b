package dev.dryrack.db.backup;

/** A backup could not be made or restored. The message is fit to show to the user. */
public final class BackupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BackupException(String message) {
        super(message);
    }

    BackupException(String message, Throwable cause) {
        super(message + ": " + cause.getMessage(), cause);
    }
}
