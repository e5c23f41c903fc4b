package dev.dryrack.job;

import dev.dryrack.kind.Capability;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A job that runs on a worker's real hardware. It has no machine, and all its points go to one model of device. */
public final class MeasuredPlan<S> extends JobPlan {
    private static final List<String> PINNED = List.of("spec.target", "spec.device");
    private static final String START_A_WORKER = "set DRYRACK_DATABASE and run `dryrack worker`";

    private final Measurable<S> kind;

    MeasuredPlan(JobRequest request, JobKind<?> kind, Measurable<S> measurable, Sweep sweep) {
        super(request, kind, sweep);
        this.kind = measurable;
    }

    /** Whether a request, of a kind that can be measured, asks for that. */
    static boolean isAskedFor(JobRequest request, Sweep sweep) {
        boolean onDevice = Json.plain(request.spec().path("target")).strip().equalsIgnoreCase("device");
        for (String path : sweep.paths()) {
            if (PINNED.contains(path)) {
                throw new InvalidInputException(
                        "/sweep", path + " cannot be swept; submit a job for each value, and compare the jobs");
            }
            if (onDevice && !path.startsWith("spec.")) {
                throw new InvalidInputException(
                        "/sweep", "a job on a real device has no machine, so it cannot sweep " + path);
            }
        }
        return onDevice;
    }

    @Override
    public SimulatedPlan simulated() {
        throw new InvalidInputException(
                "/spec/target",
                "a job on a real device needs a server: start `dryrack serve` on the host that has the device, and"
                        + " use `dryrack submit`");
    }

    /**
     * The device that the job names, or the only model there is.
     *
     * @throws InvalidInputException if the spec is wrong, or no worker has such a device
     */
    public RealDevice choose(List<RealDevice> available) {
        spec(0);
        if (available.isEmpty()) {
            throw new InvalidInputException(
                    "/spec/target",
                    "no worker has a device. On a host with the device's driver installed, " + START_A_WORKER
                            + "; GET /api/v1/devices lists its devices a few seconds later");
        }
        List<String> models =
                available.stream().map(RealDevice::name).distinct().toList();
        JsonNode named = request().spec().path("device");
        if (!named.isString() && models.size() > 1) {
            throw new InvalidInputException(
                    "/spec/device",
                    "is needed, since workers have several models. Choose from: " + String.join(", ", models));
        }
        String wanted = named.isString() ? named.stringValue().strip() : models.get(0);
        return available.stream()
                .filter(device -> device.name().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "/spec/device",
                        Names.unknown("device", wanted, models) + ". To add it, " + START_A_WORKER
                                + " on the host that has it"));
    }

    /**
     * @param checked told how many points have been checked, after each; it may throw to end the assessment
     * @throws InvalidInputException if a value is wrong, or the device can run no point
     */
    public Assessment assess(RealDevice device, IntConsumer checked) {
        Set<String> privileges = new TreeSet<>();
        List<InvalidInputException> refusals = new ArrayList<>();
        for (int index = 0; index < sweep().size(); index++) {
            checked.accept(index);
            S spec = spec(index);
            privileges.addAll(kind.privileges(spec));
            try {
                kind.requireRunnable(device, spec);
            } catch (InvalidInputException e) {
                refusals.add(Assessor.blamed(sweep(), e, index));
            }
        }
        List<String> warnings =
                Assessor.warningsOf(refusals.size(), sweep().size(), refusals.isEmpty() ? null : refusals.get(0));
        if (request().machine() != null || !request().overrides().isEmpty()) {
            warnings.add("machine and overrides have no effect on a real device");
        }
        return new Assessment(
                sweep().size(), 0, warnings, Map.of(), Set.of(), Capability.ofDevice(device.name(), privileges));
    }

    /** @throws InvalidInputException if the device cannot run the point, or fails on it */
    public Evaluation run(int index, Measurable.Bench bench) {
        S spec = spec(index);
        kind.requireRunnable(bench.device(), spec);
        return Evaluation.of(index, sweep().params(index), kind.measure(bench, spec), List.of(), requirements);
    }

    @Override
    public ObjectNode resolvedSpec(int index) {
        return SweptPaths.spec(request().spec(), sweep().params(index));
    }

    @Override
    public Optional<Machine> resolvedMachine(int index) {
        return Optional.empty();
    }

    private S spec(int index) {
        try {
            return Binder.read(kind.specType(), SweptPaths.spec(request().spec(), sweep().values(index)), "/spec");
        } catch (InvalidInputException e) {
            throw Assessor.blamed(sweep(), e, index);
        }
    }
}
