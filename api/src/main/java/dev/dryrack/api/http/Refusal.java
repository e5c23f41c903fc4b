package dev.dryrack.api.http;

import dev.dryrack.schema.Names;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** An answer other than success that is not about a field of the request. */
public class Refusal extends RuntimeException {
    private final HttpStatus status;
    private final @Nullable Duration retryAfter;

    public Refusal(HttpStatus status, String detail) {
        this(status, detail, null);
    }

    public Refusal(HttpStatus status, String detail, @Nullable Duration retryAfter) {
        super(detail, null, false, false);
        this.status = status;
        this.retryAfter = retryAfter;
    }

    public static Refusal notFound(String what, String id) {
        return new Refusal(HttpStatus.NOT_FOUND, "there is no " + what + " " + Names.quote(id));
    }

    public HttpStatus status() {
        return status;
    }

    public @Nullable Duration retryAfter() {
        return retryAfter;
    }
}
