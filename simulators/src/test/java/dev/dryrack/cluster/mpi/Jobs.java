package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Runs collectives from JSON in which quotes are written as apostrophes. */
public final class Jobs {
    static final String IDEAL = "ideal-cluster";
    static final String GENERIC = "generic-cluster";

    private static final Catalogue CATALOGUE = new Catalogue(List.of(Cluster.TYPE));

    private Jobs() {}

    public static Cluster cluster(String name, String overrides) {
        return machine(name).with(json(overrides)).as(Cluster.TYPE, "/overrides");
    }

    public static Machine machine(String name) {
        return CATALOGUE.find(name).orElseThrow();
    }

    static CollectiveSpec spec(String fields) {
        return Binder.read(CollectiveSpec.class, json(fields), "/spec");
    }

    public static Outcome run(Cluster cluster, String fields) {
        return new MpiCollective().simulate(cluster, spec(fields), Context.PLAIN);
    }

    public static Outcome run(String machine, String fields) {
        return run(cluster(machine, ""), fields);
    }

    public static double time(Cluster cluster, String fields) {
        return run(cluster, fields).metric("time");
    }

    public static ObjectNode json(String fields) {
        return (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    }
}
