package dev.dryrack.benchmarks;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.kind.Context;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import tools.jackson.databind.node.ObjectNode;

/** A collective that is bound and ready to simulate, so that a benchmark times nothing else. */
record Collective(Cluster cluster, CollectiveSpec spec) {
    /** Both texts are the fields of a JSON object, with apostrophes for quotes. */
    static Collective of(String machine, String network, String spec) {
        Cluster cluster = Kinds.standard()
                .catalogue()
                .find(machine)
                .orElseThrow()
                .with(json("'network': {" + network + "}"))
                .as(Cluster.TYPE, "");
        return new Collective(cluster, Binder.read(CollectiveSpec.class, json(spec), ""));
    }

    double simulate() {
        return new MpiCollective().simulate(cluster, spec, Context.PLAIN).metric("time");
    }

    private static ObjectNode json(String fields) {
        return (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    }
}
