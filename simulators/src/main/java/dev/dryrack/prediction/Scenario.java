package dev.dryrack.prediction;

import dev.dryrack.kind.Bill;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Binder;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One point's inputs, bound to the records of its simulator. */
public record Scenario<H, S>(Simulator<H, S> simulator, Machine machine, H hardware, S spec) {

    public Work estimate(InputFiles files) {
        Work work = simulator.estimate(hardware, spec, files);
        boolean doubted =
                !machine.hardware().path(Calibrated.FIELD).path("doubts").isEmpty();
        return doubted ? new Work(Extrapolation.COST * work.units(), work.description()) : work;
    }

    public Outcome simulate(Context context) {
        estimate(context.files());
        Outcome outcome = priced(simulator.simulate(hardware, spec, context));
        return machine.calibration("/overrides")
                .map(calibration -> Corrections.apply(calibration, this, outcome, context))
                .orElse(outcome);
    }

    private Outcome priced(Outcome outcome) {
        return hardware instanceof Bill.Priced priced && priced.hasPrices()
                ? priced.bill(simulator.nodesUsed(hardware, spec, outcome)).addedTo(outcome, simulator.rateBought())
                : outcome;
    }

    public Workload workload() {
        return simulator.workload(spec, hardware);
    }

    public ObjectNode resolvedSpec() {
        return Binder.write(simulator.specType(), spec);
    }

    /** Warns of the assumed values among those that decided the outcome. */
    public List<String> assumptionsBehind(Outcome outcome) {
        List<String> assumed = outcome.decidedBy().stream()
                .distinct()
                .filter(pointer -> machine.sourceOf(pointer)
                        .filter(source -> source.known() == Source.Known.ASSUMED)
                        .isPresent())
                .map(pointer -> pointer.substring(1).replace('/', '.'))
                .toList();
        return assumed.isEmpty() ? List.of() : List.of("rests on an assumed value: " + String.join(", ", assumed));
    }
}
