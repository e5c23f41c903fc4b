package dev.dryrack.cluster.program;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A spec's steps with their dependencies resolved.
 *
 * @param names a step's own, or else its type and number
 * @param after for each step, the numbers of those that it waits for
 */
record StepGraph(List<String> names, List<List<Integer>> after) {
    /** @throws InvalidInputException relative to the spec, for a name that is doubled or unknown, or a cycle */
    static StepGraph of(List<ProgramStep> steps) {
        List<String> names = new ArrayList<>();
        for (ProgramStep step : steps) {
            String what = step instanceof ProgramStep.CollectiveStep collective
                    ? collective.operation().toString()
                    : Names.of(step.getClass());
            String name = requireNonNullElse(step.name(), what + " (step " + names.size() + ")");
            if (names.contains(name)) {
                throw new InvalidInputException(
                        "/steps/" + names.size() + "/name", "step " + names.indexOf(name) + " has this name too");
            }
            names.add(name);
        }
        List<List<Integer>> after = new ArrayList<>();
        for (ProgramStep step : steps) {
            after.add(dependencies(step, after.size(), names));
        }
        StepGraph graph = new StepGraph(names, after);
        BitSet cleared = new BitSet();
        for (int step = 0; step < steps.size(); step++) {
            graph.requireNoCycle(step, new ArrayList<>(), cleared);
        }
        return graph;
    }

    private static List<Integer> dependencies(ProgramStep step, int number, List<String> names) {
        List<String> given = step.after();
        if (given == null) {
            return number == 0 ? List.of() : List.of(number - 1);
        }
        for (int i = 0; i < given.size(); i++) {
            if (!names.contains(given.get(i))) {
                throw new InvalidInputException(
                        "/steps/" + number + "/after/" + i, Names.unknown("step", given.get(i), names));
            }
        }
        return given.stream().map(names::indexOf).distinct().toList();
    }

    private void requireNoCycle(int step, List<Integer> chain, BitSet cleared) {
        if (chain.contains(step)) {
            String cycle = Stream.concat(chain.stream().skip(chain.indexOf(step)), Stream.of(step))
                    .map(each -> Names.quote(names.get(each)))
                    .collect(joining(" waits for "));
            throw new InvalidInputException("/steps/" + step + "/after", "the steps form a cycle: " + cycle);
        }
        if (!cleared.get(step)) {
            chain.add(step);
            after.get(step).forEach(earlier -> requireNoCycle(earlier, chain, cleared));
            chain.remove(chain.size() - 1);
            cleared.set(step);
        }
    }
}
