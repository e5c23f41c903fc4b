package dev.dryrack.kind;

import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A kind of job that chooses what to simulate by itself. It has no machine and no sweep, and runs whole. */
public non-sealed interface Inquiry<S> extends JobKind<S> {
    /** A point of a stored job. A spec has these as {@code job} and {@code point}. */
    record PointRef(String job, int point) {}

    /** The inputs of a simulated point, with its overrides and swept values put in. */
    record Subject(Simulator<?, ?> simulator, Machine machine, ObjectNode spec) {}

    /** The point that it inquires into, if it has one. */
    default Optional<PointRef> subject(S spec) {
        return Optional.empty();
    }

    /** The record that its findings have as their summary, which the OpenAPI document describes. */
    Class<? extends Record> summaryType();

    /** @param subject null unless {@link #subject} names one */
    Findings inquire(S spec, @Nullable Subject subject, Catalogue catalogue, Context context);
}
