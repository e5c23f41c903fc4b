package dev.dryrack.api.http;

import dev.dryrack.db.file.Digests;
import dev.dryrack.db.file.Keyed;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/**
 * Lets a client repeat a write whose answer it never got.
 *
 * @param digest of the request that it came with
 */
public record IdempotencyKey(String value, String digest) {
    public static final String HEADER = "Idempotency-Key";
    private static final int MAX_LENGTH = 255;

    /** The request's members are sorted, so that a client which orders them anew on a retry is still known. */
    public static IdempotencyKey of(String value, JsonNode request) {
        Names.requirePlainText("/" + HEADER, value, MAX_LENGTH);
        byte[] sorted = Json.MAPPER
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsBytes(request);
        return new IdempotencyKey(value, Digests.sha256(sorted));
    }

    /**
     * What this key has made before, or else what is made now.
     *
     * @param make stores the key under a unique index, which settles a race
     */
    public <T> T once(Supplier<Optional<Keyed<T>>> earlier, Supplier<T> make) {
        try {
            return earlier.get().map(this::repeat).orElseGet(make);
        } catch (DataIntegrityViolationException | Refusal perhapsRaced) {
            return earlier.get().map(this::repeat).orElseThrow(() -> perhapsRaced);
        }
    }

    private <T> T repeat(Keyed<T> first) {
        if (!first.digest().equals(digest)) {
            throw new Refusal(
                    HttpStatus.UNPROCESSABLE_CONTENT, "this " + HEADER + " was first used with another request");
        }
        return first.made();
    }
}
