package dev.dryrack.analysis.writeup;

import dev.dryrack.analysis.accuracy.ModelError;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Provenance;
import dev.dryrack.job.Sampling;
import dev.dryrack.job.SimulatedPlan;
import dev.dryrack.machine.Source;
import java.util.ArrayList;
import java.util.List;

/** The sections that say what a job's numbers rest on: the model's error, the inputs and the versions. */
public record Basis(JobPlan plan, Origin source, Provenance provenance) {
    /** How many of a sweep's points it takes the errors and the machines from. */
    public static final int POINTS_ASKED = 64;

    /** @param ran the indices of the points that have metrics */
    List<Document.Block> blocks(List<Integer> ran, int level) {
        List<Document.Block> blocks = new ArrayList<>();
        List<Integer> some = Sampling.of(ran, POINTS_ASKED);
        if (source != Origin.SIMULATED) {
            blocks.add(new Document.Heading(level, "Error"));
            blocks.add(new Document.Paragraph("No model made these numbers. " + ModelError.OF_MEASUREMENTS.basis()));
        } else if (plan instanceof SimulatedPlan && !some.isEmpty()) {
            blocks.add(new Document.Heading(level, "The model's error"));
            some.stream()
                    .map(index -> plan.errorOf(index).basis())
                    .distinct()
                    .map(Document.Paragraph::new)
                    .forEach(blocks::add);
            List<Document.Row> guesses = some.stream()
                    .flatMap(index -> plan.resolvedMachine(index).stream())
                    .flatMap(machine -> machine.sources().entrySet().stream()
                            .filter(entry -> entry.getValue().known() == Source.Known.ASSUMED)
                            .map(entry -> Document.Row.of(
                                    machine.name(),
                                    entry.getKey(),
                                    entry.getValue().source())))
                    .distinct()
                    .toList();
            if (!guesses.isEmpty()) {
                blocks.add(new Document.Table(List.of("Machine", "Only assumed", "Why"), guesses));
            }
        }
        blocks.add(new Document.Heading(level, "Inputs"));
        blocks.add(new Document.Code(plan.request().toJson().toPrettyString()));
        blocks.add(new Document.Heading(level, "Versions"));
        List<Document.Row> versions = new ArrayList<>(List.of(Document.Row.of("Dryrack", provenance.version())));
        if (source == Origin.SIMULATED) {
            versions.add(Document.Row.of("Model", provenance.modelVersion()));
        }
        provenance.machines().forEach(machine -> versions.add(Document.Row.of("Machine", machine)));
        provenance.details().forEach((key, value) -> versions.add(Document.Row.of(key, value)));
        blocks.add(new Document.Table(List.of("Of", "Version"), versions));
        return blocks;
    }
}
