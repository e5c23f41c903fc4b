package dev.dryrack.cluster.training;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds what the tests of training run. */
final class Steps {
    static final Runnable NEVER_STOPPED = () -> {};

    private Steps() {}

    static Cluster cluster(String machine, String overrides) {
        return Kinds.standard()
                .catalogue()
                .require(machine, "/machine")
                .with((ObjectNode) Json.parse(overrides.replace('\'', '"')))
                .as(Cluster.TYPE, "/overrides");
    }

    /** Merges the parts, which may use single quotes. */
    static TrainingSpec spec(String... parts) {
        JsonNode spec = Json.object();
        for (String part : parts) {
            spec = Json.merge(spec, Json.parse(part.replace('\'', '"')));
        }
        return Binder.read(TrainingSpec.class, spec, "/spec");
    }

    static Outcome run(Cluster cluster, String... parts) {
        Training training = new Training();
        TrainingSpec spec = spec(parts);
        training.estimate(cluster, spec, InputFiles.NONE);
        return training.simulate(cluster, spec, Context.PLAIN);
    }
}
