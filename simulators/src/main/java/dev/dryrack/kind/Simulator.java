package dev.dryrack.kind;

import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A kind of job that turns hardware {@code H} and a spec {@code S} into one point. */
public non-sealed interface Simulator<H, S> extends JobKind<S> {
    MachineType<H> machineType();

    /**
     * Checks that the model can run this, and estimates its work without doing it. It is called for every point of a
     * sweep while the user waits, so it takes microseconds. It opens every file that the point needs, which is how a
     * job comes to hold on to them.
     *
     * @throws InvalidInputException with a pointer from the request's root, such as {@code /spec/algorithm}
     */
    Work estimate(H hardware, S spec, InputFiles files);

    /**
     * Runs a point that {@link #estimate} has accepted.
     *
     * @throws InvalidInputException if only now it turns out that the model cannot run it
     */
    Outcome simulate(H hardware, S spec, Context context);

    /** @param hardware where it is known, it settles what the spec leaves to the machine */
    default Workload workload(S spec, @Nullable H hardware) {
        return Workload.local(Workload.Activity.OTHER, Workload.nameOf(this, spec), null);
    }

    /** The fields of the spec that say which task is done, as against how: jobs that differ in one are no rivals. */
    default List<String> taskFields() {
        return List.of();
    }

    /** The fields of the spec that choose how a point is worked out, and not what it is. */
    default List<String> methodFields() {
        return List.of();
    }

    /** What a search chose for a point, as a patch on its spec that gives the same point with no search. */
    default ObjectNode choicesIn(Outcome outcome) {
        return Json.object();
    }

    /** How many nodes a point ran on. */
    default int nodesUsed(H hardware, S spec, Outcome outcome) {
        return workload(spec, hardware).nodes();
    }

    /** The rate that a buyer pays for, which a priced point also gives for the money. */
    default Optional<Metric> rateBought() {
        return Optional.empty();
    }

    @Override
    default List<Metric> metricsWithPrices() {
        List<Metric> all = new ArrayList<>(metrics());
        if (Bill.Priced.class.isAssignableFrom(machineType().hardware())) {
            all.add(Bill.PRICE);
            rateBought().map(Bill::perPrice).ifPresent(all::add);
        }
        return all;
    }

    /** The simulators among some kinds, by name and in order. */
    static Map<String, Simulator<?, ?>> among(List<JobKind<?>> kinds) {
        Map<String, Simulator<?, ?>> simulators = new LinkedHashMap<>();
        for (JobKind<?> kind : kinds) {
            if (kind instanceof Simulator<?, ?> simulator) {
                simulators.put(kind.name(), simulator);
            }
        }
        return simulators;
    }

    /** The shipped machines that some kinds can run on. */
    static Catalogue catalogueOf(List<JobKind<?>> kinds) {
        return new Catalogue(among(kinds).values().stream()
                .<MachineType<?>>map(Simulator::machineType)
                .distinct()
                .toList());
    }
}
