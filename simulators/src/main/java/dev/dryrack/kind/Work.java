package dev.dryrack.kind;

import java.util.function.Supplier;

/**
 * What a point costs to simulate, so that limits can be held without simulating.
 *
 * @param units one unit is the work of one message at flow fidelity, about 100 ns of a core
 * @param description what makes it so much and what would make it less, for a refusal
 */
public record Work(double units, Supplier<String> description) {
    /** What binding a spec and explaining its outcome cost, beside the model's own work. */
    public static final double PER_POINT = 400;
}
