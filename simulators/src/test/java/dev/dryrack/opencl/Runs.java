package dev.dryrack.opencl;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Runs benchmarks from JSON in which quotes are written as apostrophes. */
final class Runs {
    static final List<String> BUILT_IN = new Benchmarks()
            .get().stream().filter(name -> !name.equals(OpenClSpec.CUSTOM)).toList();

    private Runs() {}

    /** A GPU of ten compute units, on which every spec takes these microseconds. */
    static Measurable.Bench bench(List<Double> times) {
        return new Measurable.Bench() {
            @Override
            public RealDevice device() {
                return new RealDevice(
                        "d", "v", "gpu", "p", "1", 10, 1000, 256, 1 << 15, 1 << 20, 1L << 32, List.of("float"));
            }

            @Override
            public List<Double> time(ObjectNode spec) {
                return times;
            }
        };
    }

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
        return run(device, spec(benchmark, fields));
    }

    static Outcome run(Device device, OpenClSpec spec) {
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
