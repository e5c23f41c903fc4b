package dev.dryrack.kind;

import java.util.List;
import java.util.Optional;

/**
 * A kind of job: a record for its spec, a class, and a line in the registry. Validation, the OpenAPI document, the
 * form, sweeps, storage, export and comparison follow from these. Implementations are stateless and deterministic.
 */
public sealed interface JobKind<S> permits Simulator, Analysis, Inquiry {
    /** What a request has as its {@code kind}. */
    String name();

    String description();

    Class<S> specType();

    /** The record that a point has as its details, which the OpenAPI document describes. */
    default Optional<Class<? extends Record>> detailsType() {
        return Optional.empty();
    }

    /** Every metric that a point may have, the main one first. */
    List<Metric> metrics();

    /** Those, and the ones that a machine's prices add. */
    default List<Metric> metricsWithPrices() {
        return metrics();
    }
}
