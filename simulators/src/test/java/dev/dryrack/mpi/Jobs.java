package dev.dryrack.mpi;

import dev.dryrack.cluster.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Runs collectives from JSON in which quotes are written as apostrophes. */
final class Jobs {
    static final String IDEAL = "ideal-cluster";
    static final String GENERIC = "generic-cluster";

    private static final Catalogue CATALOGUE = new Catalogue(List.of(Cluster.TYPE));

    private Jobs() {}

    static Cluster cluster(String name, String overrides) {
        return CATALOGUE.find(name).orElseThrow().with(json(overrides)).as(Cluster.TYPE, "/overrides");
    }

    static CollectiveSpec spec(String fields) {
        return Binder.read(CollectiveSpec.class, json(fields), "/spec");
    }

    static Outcome run(Cluster cluster, String fields) {
        return new MpiCollective().simulate(cluster, spec(fields), Context.PLAIN);
    }

    static Outcome run(String machine, String fields) {
        return run(cluster(machine, ""), fields);
    }

    static double time(Cluster cluster, String fields) {
        return run(cluster, fields).metric("time");
    }

    private static ObjectNode json(String fields) {
        return (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    }
}
