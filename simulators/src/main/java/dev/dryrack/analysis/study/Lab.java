package dev.dryrack.analysis.study;

import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.Json;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Runs a study's points on the catalogue's machines, each once, and remembers which machines those were. */
final class Lab {
    static final Chart.Axis SIZE = new Chart.Axis("size", Chart.Scale.BYTES);

    private final Catalogue catalogue;
    private final Context context;
    private final Map<String, Machine> machines = new LinkedHashMap<>();
    private final Map<List<Object>, Outcome> outcomes = new HashMap<>();

    Lab(Catalogue catalogue, Context context) {
        this.catalogue = catalogue;
        this.context = context;
    }

    Setup setup(Simulator<?, ?> simulator, String machine) {
        return new Setup(simulator, machine, Json.object(), Json.object());
    }

    Collection<Machine> machines() {
        return machines.values();
    }

    static Chart.Axis counting(String label) {
        return new Chart.Axis(label, Chart.Scale.LOG);
    }

    /** {@code from}, and its multiples by {@code factor} up to {@code to}. */
    static List<Integer> range(int from, int to, int factor) {
        return Stream.iterate(from, value -> value <= to, value -> value * factor)
                .toList();
    }

    static Chart.Series line(String name, List<Integer> xs, ToDoubleFunction<Integer> y) {
        return new Chart.Series(
                name,
                Document.Tone.PLAIN,
                true,
                xs.stream().map(x -> new Chart.Dot(x, y.applyAsDouble(x))).toList());
    }

    /** The inputs of a point. Each change gives another setup. */
    final class Setup {
        private final Simulator<?, ?> simulator;
        private final String machine;
        private final ObjectNode overrides;
        private final ObjectNode spec;

        private Setup(Simulator<?, ?> simulator, String machine, ObjectNode overrides, ObjectNode spec) {
            this.simulator = simulator;
            this.machine = machine;
            this.overrides = overrides;
            this.spec = spec;
        }

        Setup on(String otherMachine) {
            return new Setup(simulator, otherMachine, overrides, spec);
        }

        Setup with(String field, Object value) {
            return new Setup(simulator, machine, overrides, spec.deepCopy().set(field, Json.tree(value)));
        }

        /** @param fields JSON */
        Setup with(String fields) {
            return new Setup(simulator, machine, overrides, spec.deepCopy().setAll((ObjectNode) Json.parse(fields)));
        }

        Setup overriding(String parent, String field, Object value) {
            ObjectNode more = overrides.deepCopy();
            more.withObject(parent).set(field, Json.tree(value));
            return new Setup(simulator, machine, more, spec);
        }

        Outcome outcome() {
            return outcomes.computeIfAbsent(List.of(simulator.name(), machine, overrides, spec), key -> {
                Machine base = machines.computeIfAbsent(machine, name -> catalogue.require(name, "/machine"));
                return new Predictor(base.with(overrides), simulator.machineType()).predict(simulator, spec, context);
            });
        }

        double metric(String name) {
            return outcome().metric(name);
        }

        double time() {
            return metric("time");
        }

        /** A metric along a field of the spec. */
        Chart.Series line(String name, String field, List<Integer> values, String metric) {
            return Lab.line(name, values, value -> with(field, value).metric(metric));
        }
    }
}
