package dev.dryrack.analysis.calibration;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.MpiLibrary;
import dev.dryrack.cluster.hardware.Rule;
import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds which MPI library was run, and which algorithm at each size. That matters more to a larger run than any
 * constant does: a correction can mend a level, but only the algorithm says how time grows with the ranks.
 */
final class AlgorithmFit {
    private static final double LEVEL_WEIGHT = 0.1;

    /** In units of the loss, for each size that departs from the rules. */
    private static final double NOVELTY_COST = 0.2;

    /** In the same units, for each change of algorithm from one size to the next. */
    private static final double CHANGE_COST = 1.5;

    /** In the same units, for naming a library, whose rules then also decide what was not measured. */
    private static final double LIBRARY_COST = 4;

    /** A choice for each size: 0 follows the rules, and any other number is one past an algorithm's index. */
    private record Path(int[] choices, double cost) {}

    private record Candidate(ObjectNode patch, double cost) {}

    private final Evaluator evaluator;
    private final Machine machine;
    private final Cluster base;
    private final Map<Operation, List<List<Observation>>> bySize = new EnumMap<>(Operation.class);
    private final Map<Observation, Double> residuals = new HashMap<>();

    /** @param machine with its physical values fitted, and the rules that it came with */
    private AlgorithmFit(Evaluator evaluator, Machine machine, Map<Operation, List<Observation>> runs) {
        this.evaluator = evaluator;
        this.machine = machine;
        base = machine.as(Cluster.TYPE, "/overrides");
        runs.forEach((operation, observations) -> bySize.put(
                operation,
                List.copyOf(observations.stream()
                        .collect(Collectors.groupingBy(AlgorithmFit::bytes, TreeMap::new, Collectors.toList()))
                        .values())));
    }

    /** A merge patch with the library, unless the machine names one, and with rules where the runs depart from it. */
    static ObjectNode rules(Evaluator evaluator, Machine machine, List<Observation> observations) {
        Map<Operation, List<Observation>> runs = new EnumMap<>(Operation.class);
        for (Observation observation : observations) {
            if (observation.workload().activity() == Workload.Activity.MPI_COLLECTIVE) {
                CollectiveSpec spec = Binder.read(CollectiveSpec.class, observation.spec(), "/spec");
                if (spec.algorithm().equals(CollectiveSpec.AUTO)
                        && Algorithms.names(spec.operation()).size() > 1) {
                    runs.computeIfAbsent(spec.operation(), any -> new ArrayList<>())
                            .add(observation);
                }
            }
        }
        return runs.isEmpty() ? Json.object() : new AlgorithmFit(evaluator, machine, runs).best();
    }

    private ObjectNode best() {
        MpiLibrary own = base.mpi() == null ? null : base.mpi().library();
        Candidate best = under(own);
        for (MpiLibrary library : own == MpiLibrary.TYPICAL ? MpiLibrary.values() : new MpiLibrary[0]) {
            Candidate named = under(library);
            if (named.cost() + LIBRARY_COST < best.cost()) {
                named.patch().putObject("mpi").put("library", Names.of(library));
                best = new Candidate(named.patch(), named.cost() + LIBRARY_COST);
            }
        }
        return best.patch();
    }

    private Candidate under(@Nullable MpiLibrary library) {
        ObjectNode patch = Json.object();
        double cost = 0;
        for (var entry : bySize.entrySet()) {
            Operation operation = entry.getKey();
            List<String> names = Algorithms.names(operation);
            Path path = cheapestPath(entry.getValue().stream()
                    .map(atSize -> IntStream.rangeClosed(0, names.size())
                            .mapToDouble(choice -> choice == 0
                                    ? cost(atSize, run -> byRules(library, operation, run))
                                    : NOVELTY_COST + cost(atSize, run -> names.get(choice - 1)))
                            .toArray())
                    .toArray(double[][]::new));
            cost += path.cost();
            ArrayNode rules = departures(path.choices(), entry.getValue(), names);
            if (!rules.isEmpty()) {
                machine.hardware().path("algorithms").path(operation.toString()).forEach(rules::add);
                patch.withObject("algorithms").set(operation.toString(), rules);
            }
        }
        return new Candidate(patch, cost);
    }

    private String byRules(@Nullable MpiLibrary library, Operation operation, Observation run) {
        return Stream.concat(
                        base.rules(operation).stream(),
                        library == null ? Stream.empty() : library.decision(operation).rules().stream())
                .filter(rule -> rule.fits(operation, bytes(run), (int) run.ranks()))
                .map(Rule::algorithm)
                .findFirst()
                .orElse(Algorithms.names(operation).get(0));
    }

    /** A rule for each stretch of sizes that does not follow the rules. The first and the last are open-ended. */
    private static ArrayNode departures(int[] choices, List<List<Observation>> sizes, List<String> names) {
        ArrayNode rules = Json.array();
        for (int first = 0, last = 0; first < choices.length; first = ++last) {
            while (last + 1 < choices.length && choices[last + 1] == choices[first]) {
                last++;
            }
            if (choices[first] > 0) {
                ObjectNode rule = rules.addObject().put("algorithm", names.get(choices[first] - 1));
                if (first > 0) {
                    rule.set(
                            "minBytes",
                            Json.number((long) bytes(sizes.get(first - 1).get(0)) + 1));
                }
                if (last + 1 < choices.length) {
                    rule.set("maxBytes", Json.number((long)
                            Math.ceil(bytes(sizes.get(last).get(0)))));
                }
            }
        }
        return rules;
    }

    /** As rules count it. */
    private static double bytes(Observation run) {
        return run.workload().bytesAs("bytes");
    }

    /** How badly algorithms explain the runs at one size: mostly by how they grow, and a little by their level. */
    private double cost(List<Observation> runs, Function<Observation, String> algorithm) {
        double[] missed = runs.stream()
                .mapToDouble(
                        run -> residuals.computeIfAbsent(run.with("algorithm", algorithm.apply(run)), this::residual))
                .toArray();
        if (Arrays.stream(missed).anyMatch(Double::isNaN)) {
            return Double.POSITIVE_INFINITY;
        }
        double[] weights = Loss.weights(runs);
        double level = IntStream.range(0, missed.length)
                .mapToDouble(i -> weights[i] * missed[i])
                .sum();
        double growth = IntStream.range(0, missed.length)
                .mapToDouble(i -> weights[i] * Loss.of(missed[i] - level))
                .sum();
        return growth + LEVEL_WEIGHT * Loss.of(level);
    }

    private double residual(Observation run) {
        try {
            return evaluator.residuals(machine, List.of(run))[0];
        } catch (InvalidInputException cannotRun) {
            return Double.NaN;
        }
    }

    /** By Viterbi's algorithm. Libraries change algorithm only a few times, so each change costs. */
    private static Path cheapestPath(double[][] costs) {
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
        return new Path(path, total[least(total)]);
    }

    private static int least(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> values[i]))
                .orElseThrow();
    }
}
