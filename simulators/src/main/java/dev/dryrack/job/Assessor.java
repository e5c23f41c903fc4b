package dev.dryrack.job;

import dev.dryrack.kind.Capability;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Work;
import dev.dryrack.prediction.Scenario;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Checks every point of a job and holds it to the limits, without simulating any. */
final class Assessor {
    private final SimulatedPlan plan;
    private final WorkLimits limits;
    private final InputFiles files;
    private final Map<FileRef, Optional<byte[]>> opened = new LinkedHashMap<>();

    Assessor(SimulatedPlan plan, WorkLimits limits, InputFiles files) {
        this.plan = plan;
        this.limits = limits;
        this.files = files;
    }

    Assessment assess(IntConsumer checked) {
        Sweep sweep = plan.sweep();
        InputFiles remembered = file -> opened.computeIfAbsent(file, files::read);
        InvalidInputException firstRefusal = null;
        int refused = 0;
        double total = 0;
        double heaviest = 0;
        for (int index = 0; index < sweep.size(); index++) {
            checked.accept(index);
            // A value that is wrong in itself refuses the job. A combination that the model cannot run fails one point.
            Scenario<?, ?> scenario = bound(index);
            Work work;
            try {
                work = scenario.estimate(remembered);
            } catch (InvalidInputException e) {
                firstRefusal = refused++ == 0 ? blamed(sweep, e, index) : firstRefusal;
                continue;
            }
            total += work.units();
            heaviest = Math.max(heaviest, work.units());
            requireWithinLimits(index, work, total);
        }
        List<String> warnings = warningsOf(refused, sweep.size(), firstRefusal);
        opened.values().removeIf(Optional::isEmpty);
        return new Assessment(
                sweep.size(),
                heaviest,
                warnings,
                plan.machinesUsed(),
                Set.copyOf(opened.keySet()),
                Capability.SIMULATION);
    }

    /** @throws InvalidInputException the first refusal, if every point was refused */
    static List<String> warningsOf(int refused, int points, @Nullable InvalidInputException firstRefusal) {
        List<String> warnings = new ArrayList<>();
        if (firstRefusal != null) {
            if (refused == points) {
                throw firstRefusal;
            }
            warnings.add(refused + " of " + points + " points cannot run, and will have an error. The first: "
                    + firstRefusal.getMessage());
        }
        return warnings;
    }

    private Scenario<?, ?> bound(int index) {
        try {
            return plan.scenario(index);
        } catch (InvalidInputException e) {
            throw blamed(plan.sweep(), e, index);
        }
    }

    private void requireWithinLimits(int index, Work work, double total) {
        if (!(work.units() <= limits.workPerPoint())) {
            String which = plan.sweep().size() == 1
                    ? "this"
                    : "the point " + plan.sweep().params(index);
            throw new InvalidInputException(
                    "/spec",
                    String.format(
                            Locale.ROOT,
                            "%s needs %.3g units of work, and a point may have %.3g: %s",
                            which,
                            work.units(),
                            limits.workPerPoint(),
                            work.description().get()));
        }
        if (total > limits.workPerJob()) {
            throw new InvalidInputException(
                    "/sweep",
                    String.format(
                            Locale.ROOT,
                            "its first %,d points need more than the %.3g units of work that a job may have; sweep fewer. The last of them: %s",
                            index + 1,
                            limits.workPerJob(),
                            work.description().get()));
        }
    }

    static InvalidInputException blamed(Sweep sweep, InvalidInputException fault, int index) {
        return new InvalidInputException(fault.violations().stream()
                .map(violation -> sweep.blame(violation, index))
                .toList());
    }
}
