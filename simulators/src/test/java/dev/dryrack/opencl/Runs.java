package dev.dryrack.opencl;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import tools.jackson.databind.node.ObjectNode;

/** Runs benchmarks from JSON in which quotes are written as apostrophes. */
final class Runs {
    private Runs() {}

    static Device device(String name, String overrides) {
        return Kinds.standard()
                .catalogue()
                .require(name, "")
                .with(json(overrides))
                .as(Device.TYPE, "");
    }

    static OpenClSpec spec(String benchmark, String fields) {
        return Binder.read(OpenClSpec.class, json(fields).put("benchmark", benchmark), "/spec");
    }

    static Outcome run(Device device, String benchmark, String fields) {
        OpenClSpec spec = spec(benchmark, fields);
        new OpenCl().estimate(device, spec, InputFiles.NONE);
        return new OpenCl().simulate(device, spec, Context.PLAIN);
    }

    static Outcome run(String machine, String benchmark, String fields) {
        return run(device(machine, ""), benchmark, fields);
    }

    /** The benchmark's main metric. */
    static double rate(String machine, String benchmark, String fields) {
        return run(machine, benchmark, fields).metrics().values().iterator().next();
    }

    static ObjectNode json(String fields) {
        return (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    }
}
