package dev.dryrack.kind;

import java.util.List;

/**
 * A kind of job: a record for its spec, a class, and a line in the registry. Validation, the OpenAPI document, the
 * form, sweeps, storage, export and comparison follow from these. Implementations are stateless and deterministic.
 */
public sealed interface JobKind<S> permits Simulator, Analysis {
    /** What a request has as its {@code kind}. */
    String name();

    String description();

    Class<S> specType();

    /** Every metric that a point may have, the main one first. */
    List<Metric> metrics();
}
