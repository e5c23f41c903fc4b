package dev.dryrack.db.file;

/** What a request with an {@code Idempotency-Key} made, with the digest of that request. */
public record Keyed<T>(T made, String digest) {}
