package dev.dryrack.kind;

import dev.dryrack.machine.Machine;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** A kind of job that works on the points of finished jobs. It is not swept, and all its output is stored at once. */
public non-sealed interface Analysis<S> extends JobKind<S> {
    /** The ids of the jobs to work on, which the spec has as {@code jobs}. */
    List<String> jobs(S spec);

    /** The record that its findings have as their summary, which the OpenAPI document describes. */
    Class<? extends Record> summaryType();

    /** The name of the machine that it will save, which the spec has as {@code name}, if it saves one. */
    default Optional<String> savesAs(S spec) {
        return Optional.empty();
    }

    /**
     * Refuses what is wrong at a glance.
     *
     * @throws InvalidInputException with a pointer from the request's root
     */
    default void validate(Machine machine, S spec) {}

    /** @param machine with the job's overrides applied */
    Findings analyse(Machine machine, S spec, List<Measurements> measurements, Context context);

    /** One that needs no machine to be named, since it can tell the machine from the measurements. */
    interface Recognizing<S> extends Analysis<S> {
        /** @param overrides for whichever machine it takes */
        Findings analyseOnOwnMachine(ObjectNode overrides, S spec, List<Measurements> measurements, Context context);
    }
}
