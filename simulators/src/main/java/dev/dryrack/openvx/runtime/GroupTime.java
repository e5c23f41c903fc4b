package dev.dryrack.openvx.runtime;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * Where a stage's time went, in microseconds, on the cluster that finished last.
 *
 * @param kernels the arithmetic on its own pixels
 * @param overhead the halos that it computed again, and sharing tiles among its cores
 * @param waiting its cores waiting for transfers
 * @param transferLimit what those transfers were limited by
 * @param busy for each resource, how long the busiest of its kind was in use
 */
public record GroupTime(
        double kernels,
        double overhead,
        double waiting,
        double combining,
        double barriers,
        ChipResource transferLimit,
        Map<ChipResource, Double> busy) {
    public double total() {
        return kernels + overhead + waiting + combining + barriers;
    }

    public ChipResource limit() {
        return requireNonNull(busy.get(ChipResource.COMPUTE)) >= requireNonNull(busy.get(transferLimit))
                ? ChipResource.COMPUTE
                : transferLimit;
    }
}
