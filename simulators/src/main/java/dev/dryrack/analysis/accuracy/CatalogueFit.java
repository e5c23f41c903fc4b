package dev.dryrack.analysis.accuracy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the fit of the catalogue's NCCL values gave. {@code dryrack fit} prints it anew.
 *
 * @param generations for each machine that holds fitted values, those that share them
 * @param values of each generation, as overrides
 * @param leftOut for each fitted system, what its generation's values come to without it
 */
public record CatalogueFit(
        Map<String, List<String>> generations, Map<String, ObjectNode> values, Map<String, ObjectNode> leftOut) {

    /** The one that Dryrack ships. */
    public static CatalogueFit recorded() {
        return Resources.json("/accuracy/fit.json", CatalogueFit.class);
    }

    /** With a line for each generation and each system. */
    public String toJson() {
        return Stream.of(
                        Map.entry("generations", generations),
                        Map.entry("values", values),
                        Map.entry("leftOut", leftOut))
                .map(part -> part.getValue().entrySet().stream()
                        .map(entry -> "    " + Json.tree(entry.getKey()) + ": " + Json.tree(entry.getValue()))
                        .collect(joining(",\n", "  " + Json.tree(part.getKey()) + ": {\n", "\n  }")))
                .collect(joining(",\n", "{\n", "\n}\n"));
    }

    /** Fits to all systems, and then without each in turn. It starts from none of the recorded values. */
    public CatalogueFit repeat(List<Reference> references, MachineLibrary machines) {
        List<Reference> systems = fittedAmong(references);
        NcclFit fit = new NcclFit(machines, generations);
        Map<String, ObjectNode> without = new LinkedHashMap<>();
        for (Reference system : systems) {
            List<Reference> others =
                    systems.stream().filter(other -> !other.equals(system)).toList();
            without.put(
                    system.name(),
                    requireNonNull(fit.to(others).get(generationOf(system).orElseThrow())));
        }
        return new CatalogueFit(generations, fit.to(systems), without);
    }

    List<Reference> fittedAmong(List<Reference> references) {
        return references.stream()
                .filter(reference ->
                        reference.fitted() && generationOf(reference).isPresent())
                // What a run's own NCCL settings cost is not among the fitted values.
                .filter(reference -> !reference.overrides().has("nccl"))
                .filter(reference -> reference.runs().stream()
                        .allMatch(run -> run.spec().path("library").asString("").equals("nccl")))
                .toList();
    }

    private Optional<String> generationOf(Reference reference) {
        return generations.entrySet().stream()
                .filter(generation -> generation.getValue().contains(reference.machine()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** A system's machine as it would be had the fit not seen that system. Empty if the fit did not use it. */
    Optional<Machine> without(Reference reference, Machine machine) {
        return Optional.ofNullable(leftOut.get(reference.name())).map(others -> FittedValue.applied(machine, others));
    }
}
