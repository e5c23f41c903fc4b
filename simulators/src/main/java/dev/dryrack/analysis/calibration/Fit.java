package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/**
 * A machine whose physical values and algorithms have been fitted, in turn.
 *
 * @param knobs those that the observations depend on
 * @param positions where each of them ended
 */
record Fit(Machine machine, List<Knob> knobs, double[] positions, PhysicalFit.Uncertainty uncertainty) {
    private static final int ROUNDS = 3;
    private static final int ITERATIONS_A_ROUND = 6;

    /** The optimiser runs its sample about this often. */
    private static final double RUNS_OF_THE_SAMPLE = 240;

    private static final int MIN_SAMPLE = 12;
    private static final int MAX_SAMPLE = 160;

    /**
     * Values and algorithms are fitted in turn, until the algorithms stay as they are.
     *
     * @param budget the work that the values may take, in the units of {@link Work}
     */
    static Fit of(Evaluator evaluator, Machine base, List<Observation> observations, double budget) {
        List<Observation> sample =
                sample(observations, evaluator.costs(base, observations), budget / RUNS_OF_THE_SAMPLE);
        List<Knob> knobs = PhysicalFit.sensitive(evaluator, base, Knob.ofOneMachine(base, evaluator.type()), sample);
        double[] positions = new double[knobs.size()];
        ObjectNode rules = Json.object();
        for (int round = 1; ; round++) {
            Machine ruled = base.with(rules);
            PhysicalFit physical = new PhysicalFit(
                    patch -> evaluator.residuals(ruled.with(patch), sample), knobs, Loss.weights(sample));
            double until = evaluator.spent() + budget / ROUNDS;
            positions = physical.from(positions, ITERATIONS_A_ROUND, () -> evaluator.spent() > until);
            ObjectNode values = Knob.patch(knobs, positions);
            ObjectNode next = round == ROUNDS ? rules : AlgorithmFit.rules(evaluator, base.with(values), observations);
            if (round > 1 && next.equals(rules)) {
                return new Fit(ruled.with(values), knobs, positions, physical.uncertainty(positions));
            }
            rules = next;
        }
    }

    /** As many observations as cost no more than {@code work}, taken from each workload and scale in turn, in a seeded shuffle. */
    static List<Observation> sample(List<Observation> observations, double[] costs, double work) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, costs.length).boxed().toList());
        Collections.shuffle(order, new Random(1));
        Map<List<Object>, Integer> taken = new HashMap<>();
        int[] turns = new int[costs.length];
        order.forEach(i -> turns[i] = taken.merge(
                List.of(observations.get(i).group(), observations.get(i).ranks()), 1, Integer::sum));
        order.sort(Comparator.comparingInt(i -> turns[i]));
        List<Observation> sample = new ArrayList<>();
        double left = work;
        for (int i : order) {
            // One costly point must not crowd out many cheap ones.
            if (sample.size() < MAX_SAMPLE && (costs[i] <= left / 4 || sample.size() < MIN_SAMPLE)) {
                sample.add(observations.get(i));
                left = Math.max(left - costs[i], sample.size() <= MIN_SAMPLE ? work / 2 : 0);
            }
        }
        return sample;
    }
}
