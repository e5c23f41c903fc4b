package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A machine whose physical values and algorithms have been fitted, in turn.
 *
 * @param knobs those that the observations depend on
 * @param positions where each of them ended
 * @param uncertainty the standard deviation of each position
 */
record Fit(Machine machine, List<Knob> knobs, double[] positions, double[] uncertainty) {
    private static final int ROUNDS = 3;
    private static final int ITERATIONS_A_ROUND = 8;
    /** The optimiser runs its sample several hundred times. */
    private static final double RUNS_OF_THE_SAMPLE = 600;

    private static final int MIN_SAMPLE = 12;
    private static final int MAX_SAMPLE = 160;

    /** @param budget the work that it may take, in the units of {@link Work} */
    static Fit of(Bench bench, Machine base, List<Observation> observations, double budget) {
        double until = bench.spent() + budget;
        List<Observation> sample = sample(observations, bench.costs(base, observations), budget / RUNS_OF_THE_SAMPLE);
        List<Knob> knobs = PhysicalFit.sensitive(bench, base, Knob.all(base, bench.type()), sample);
        AlgorithmFit algorithms = new AlgorithmFit(bench, base);
        Machine ruled = base;
        double[] positions = new double[knobs.size()];
        for (int round = 0; ; round++) {
            PhysicalFit physical = new PhysicalFit(bench, ruled, knobs, sample);
            positions = physical.from(positions, ITERATIONS_A_ROUND, until);
            Machine fitted = ruled.with(Knob.patch(knobs, positions));
            Machine next = round == ROUNDS - 1 || bench.spent() > until
                    ? ruled
                    : base.with(algorithms.rules(fitted, observations));
            if (next.hardware().equals(ruled.hardware())) {
                return new Fit(fitted, knobs, positions, physical.uncertainty(positions));
            }
            ruled = next;
        }
    }

    /** As many observations as cost no more than {@code work}, taken from each workload in turn, in a seeded shuffle. */
    private static List<Observation> sample(List<Observation> observations, double[] costs, double work) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, costs.length).boxed().toList());
        Collections.shuffle(order, new Random(1));
        Map<List<Object>, Integer> taken = new HashMap<>();
        int[] turns = new int[costs.length];
        order.forEach(i -> turns[i] = taken.merge(observations.get(i).group(), 1, Integer::sum));
        order.sort(Comparator.comparingInt(i -> turns[i]));
        List<Observation> sample = new ArrayList<>();
        double total = 0;
        for (int i : order) {
            total += costs[i];
            if (sample.size() == MAX_SAMPLE || (total > work && sample.size() >= MIN_SAMPLE)) {
                break;
            }
            sample.add(observations.get(i));
        }
        return sample;
    }
}
