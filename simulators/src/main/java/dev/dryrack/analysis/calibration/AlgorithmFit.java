package dev.dryrack.analysis.calibration;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.units.ByteSize;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds which algorithm an MPI library ran at each size. That matters more to a larger run than any constant does: a
 * correction can mend a level, but only the algorithm says how time grows with the ranks.
 */
final class AlgorithmFit {
    /** Stands for the rules that the machine came with. */
    private static final String AS_BEFORE = "auto";

    private static final double LEVEL_WEIGHT = 0.1;
    /** In units of the loss, for each size that departs from the machine's own rules. */
    private static final double NOVELTY_COST = 0.2;
    /** In the same units, for each change of algorithm from one size to the next. */
    private static final double CHANGE_COST = 1.5;

    private final Bench bench;
    private final JsonNode baseRules;

    AlgorithmFit(Bench bench, Machine base) {
        this.bench = bench;
        this.baseRules = base.hardware().path("algorithms");
    }

    /** A merge patch with new rules for each operation that was measured. */
    ObjectNode rules(Machine machine, List<Observation> observations) {
        ObjectNode patch = Json.object();
        for (Operation operation : Operation.values()) {
            List<Observation> runs = observations.stream()
                    .filter(observation -> choosesFor(observation, operation))
                    .toList();
            List<String> names = Algorithms.names(operation);
            if (!runs.isEmpty() && names.size() > 1) {
                List<String> candidates =
                        Stream.concat(Stream.of(AS_BEFORE), names.stream()).toList();
                JsonNode before = baseRules.has(operation.toString())
                        ? baseRules.get(operation.toString())
                        : Json.array().add(Json.object().put("algorithm", names.get(0)));
                Machine asBefore = machine.with(
                        Json.object().set("algorithms", Json.object().set(operation.toString(), before)));
                patch.withObject("algorithms").set(operation.toString(), fit(asBefore, runs, candidates, before));
            }
        }
        return patch;
    }

    private static boolean choosesFor(Observation observation, Operation operation) {
        ObjectNode spec = observation.spec();
        return spec.path("operation").asString("").equals(operation.toString())
                && spec.path("algorithm").asString("").equals(AS_BEFORE)
                && spec.path("library").asString("mpi").equals("mpi")
                && !spec.has("totalBytes");
    }

    private ArrayNode fit(Machine machine, List<Observation> runs, List<String> candidates, JsonNode before) {
        NavigableMap<Double, List<Observation>> bySize =
                runs.stream().collect(Collectors.groupingBy(Observation::size, TreeMap::new, Collectors.toList()));
        double[][] costs = bySize.values().stream()
                .map(atSize -> candidates.stream()
                        .mapToDouble(name -> cost(machine, atSize, name))
                        .toArray())
                .toArray(double[][]::new);
        int[] chosen = cheapestPath(costs);
        List<Double> sizes = List.copyOf(bySize.keySet());
        ArrayNode rules = Json.array();
        long covered = -1;
        for (int i = 0; i < chosen.length; i++) {
            boolean last = i == chosen.length - 1;
            if (last || chosen[i + 1] != chosen[i]) {
                JsonNode segment = chosen[i] == 0
                        ? before.deepCopy()
                        : Json.array().add(Json.object().put("algorithm", candidates.get(chosen[i])));
                long upTo = last ? Long.MAX_VALUE : sizes.get(i).longValue();
                append(segment, covered, upTo, rules);
                covered = upTo;
            }
        }
        return rules;
    }

    /** Adds those of the rules that can apply to sizes above {@code covered} and up to {@code upTo}. */
    private static void append(JsonNode segment, long covered, long upTo, ArrayNode rules) {
        for (JsonNode rule : segment) {
            long own = rule.has("maxBytes")
                    ? ByteSize.parse(Json.plain(rule.get("maxBytes"))).bytes()
                    : Long.MAX_VALUE;
            if (own > covered) {
                rules.add(own <= upTo ? rule : ((ObjectNode) rule).set("maxBytes", Json.number(upTo)));
            }
            if (own >= upTo && List.of("algorithm", "maxBytes").containsAll(rule.propertyNames())) {
                return;
            }
        }
    }

    /** How badly an algorithm explains the runs at one size: mostly by how they grow, and a little by their level. */
    private double cost(Machine machine, List<Observation> runs, String algorithm) {
        double[] residuals;
        try {
            residuals = bench.residuals(
                    machine,
                    runs.stream().map(run -> run.with("algorithm", algorithm)).toList());
        } catch (InvalidInputException cannotRun) {
            return Double.POSITIVE_INFINITY;
        }
        double[] weights = Loss.weights(runs);
        double level = IntStream.range(0, residuals.length)
                .mapToDouble(i -> weights[i] * residuals[i])
                .sum();
        double growth = IntStream.range(0, residuals.length)
                .mapToDouble(i -> weights[i] * Loss.of(residuals[i] - level))
                .sum();
        return growth + LEVEL_WEIGHT * Loss.of(level) + (algorithm.equals(AS_BEFORE) ? 0 : NOVELTY_COST);
    }

    /** A choice for each size, by Viterbi's algorithm. Libraries change algorithm only a few times, so each change costs. */
    private static int[] cheapestPath(double[][] costs) {
        int[][] from = new int[costs.length][costs[0].length];
        double[] total = costs[0].clone();
        for (int size = 1; size < costs.length; size++) {
            int best = least(total);
            double changed = total[best] + CHANGE_COST;
            for (int choice = 0; choice < total.length; choice++) {
                from[size][choice] = total[choice] <= changed ? choice : best;
                total[choice] = Math.min(total[choice], changed) + costs[size][choice];
            }
        }
        int[] path = new int[costs.length];
        path[costs.length - 1] = least(total);
        for (int size = costs.length - 1; size > 0; size--) {
            path[size - 1] = from[size][path[size]];
        }
        return path;
    }

    private static int least(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> values[i]))
                .orElseThrow();
    }
}
