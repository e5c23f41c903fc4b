package dev.dryrack.job;

import dev.dryrack.kind.Capability;
import dev.dryrack.schema.FileRef;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is known of a job before it runs.
 *
 * @param heaviestPoint the most work that any point needs, in the units of {@link Work}
 * @param machines the {@code NAME@VERSION} of each machine, by the name that the request has for it
 * @param files the files that its points read
 * @param needs what a worker must offer to run it
 */
public record Assessment(
        int points,
        double heaviestPoint,
        List<String> warnings,
        Map<String, String> machines,
        Set<FileRef> files,
        Capability needs) {}
