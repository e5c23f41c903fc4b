package dev.dryrack.prediction;

import static java.util.stream.Collectors.joining;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds the overrides that had no effect on a point, by taking them back and simulating it again. So it needs no list of
 * what each model reads, and cannot disagree with the model.
 *
 * <p>Overrides are taken back in groups, which are halved where that changes the result. A point that is quick gets
 * many tries. A slow one gets one, for all that lies outside the part of the machine that decided it.
 */
public final class IdleOverrides<H, S> {
    /** What the tries of a point may cost together, in units of work: a few milliseconds. */
    private static final double BUDGET = 40_000;

    private static final int MOST_TRIES = 24;

    private final Scenario<H, S> scenario;
    private final ObjectNode base;
    private final Outcome outcome;
    private final Context context;
    private final List<JsonPointer> idle = new ArrayList<>();
    private int triesLeft;

    private IdleOverrides(Scenario<H, S> scenario, Machine base, Outcome outcome, Context context) {
        this.scenario = scenario;
        this.base = base.hardware();
        this.outcome = outcome;
        this.context = context;
    }

    /** @param base the scenario's machine without the overrides */
    public static <H, S> Optional<String> warning(
            Scenario<H, S> scenario, Machine base, Outcome outcome, Context context) {
        return new IdleOverrides<>(scenario, base, outcome, context).find();
    }

    private Optional<String> find() {
        List<JsonPointer> changed = new ArrayList<>();
        listChanges(base, scenario.machine().hardware(), JsonPointer.empty(), changed);
        changed.removeIf(
                pointer -> outcome.decidedBy().stream().anyMatch(decider -> (decider + "/").startsWith(pointer + "/")));
        if (changed.isEmpty()) {
            return Optional.empty();
        }
        triesLeft = (int)
                Math.min(MOST_TRIES, BUDGET / scenario.estimate(context.files()).units());
        if (triesLeft < 2) {
            triesLeft = 1;
            changed.removeIf(pointer -> outcome.decidedBy().stream()
                    .anyMatch(decider -> decider.startsWith("/" + pointer.getMatchingProperty())));
        }
        test(changed);
        return idle.isEmpty()
                ? Optional.empty()
                : Optional.of(idle.stream()
                                .map(pointer -> "overrides" + pointer.toString().replace('/', '.'))
                                .collect(joining(", "))
                        + " had no effect");
    }

    /** An object that is new, gone or of another type counts as one change. */
    private static void listChanges(JsonNode before, JsonNode after, JsonPointer at, List<JsonPointer> changed) {
        if (before.isObject() && after.isObject() && before.path("type").equals(after.path("type"))) {
            Set<String> names = new LinkedHashSet<>(after.propertyNames());
            names.addAll(before.propertyNames());
            names.forEach(name -> listChanges(before.path(name), after.path(name), at.appendProperty(name), changed));
        } else if (!before.equals(after)) {
            changed.add(at);
        }
    }

    private void test(List<JsonPointer> group) {
        if (group.isEmpty() || triesLeft-- <= 0) {
            return;
        }
        if (without(group).map(this::givesTheSame).orElse(false)) {
            // The machine's own value, written another way, is no override.
            group.stream()
                    .filter(pointer ->
                            !without(List.of(pointer)).map(this::isTheSame).orElse(false))
                    .forEach(idle::add);
        } else if (group.size() > 1) {
            test(group.subList(0, group.size() / 2));
            test(group.subList(group.size() / 2, group.size()));
        }
    }

    private boolean isTheSame(Scenario<H, S> other) {
        return Objects.equals(other.hardware(), scenario.hardware());
    }

    private boolean givesTheSame(Scenario<H, S> other) {
        try {
            return isTheSame(other)
                    || (other.estimate(context.files()).units()
                                    <= Math.max(
                                            BUDGET,
                                            2
                                                    * scenario.estimate(context.files())
                                                            .units())
                            && other.simulate(context).metrics().equals(outcome.metrics()));
        } catch (InvalidInputException cannotRunWithout) {
            return false;
        }
    }

    /** Empty if what is left is no valid machine. */
    private Optional<Scenario<H, S>> without(List<JsonPointer> group) {
        Machine machine = scenario.machine();
        ObjectNode hardware = machine.hardware().deepCopy();
        for (JsonPointer pointer : group) {
            ObjectNode parent = (ObjectNode) hardware.at(pointer.head());
            String name = pointer.last().getMatchingProperty();
            if (base.at(pointer).isMissingNode()) {
                parent.remove(name);
            } else {
                parent.set(name, base.at(pointer));
            }
        }
        Machine other = new Machine(
                machine.name(), machine.version(), machine.type(), machine.description(), hardware, machine.sources());
        try {
            return Optional.of(new Scenario<>(
                    scenario.simulator(), other, other.as(scenario.simulator().machineType(), ""), scenario.spec()));
        } catch (InvalidInputException incomplete) {
            return Optional.empty();
        }
    }
}
