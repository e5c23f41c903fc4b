package dev.dryrack.job;

import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A job that runs on a worker's real device. It has no machine, and all its points go to one model of device. */
public final class DevicePlan<S> {
    private static final List<String> PINNED = List.of("spec.target", "spec.device");

    private final Measurable<S> kind;
    private final JobRequest request;
    private final Sweep sweep;
    private final Requirements requirements;

    private DevicePlan(Measurable<S> kind, JobRequest request, Sweep sweep, Requirements requirements) {
        this.kind = kind;
        this.request = request;
        this.sweep = sweep;
        this.requirements = requirements;
    }

    /** The plan, if the request asks for a real device. */
    static Optional<DevicePlan<?>> of(JobKind<?> kind, JobRequest request, Sweep sweep, Requirements requirements) {
        if (!(kind instanceof Measurable<?> measurable)) {
            return Optional.empty();
        }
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
        return onDevice ? Optional.of(new DevicePlan<>(measurable, request, sweep, requirements)) : Optional.empty();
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
                    "no worker has a device. On a host with the device's driver installed, start one with"
                            + " `dryrack worker --database JDBC_URL`; GET /api/v1/devices lists its devices a few seconds later");
        }
        List<String> models =
                available.stream().map(RealDevice::name).distinct().toList();
        JsonNode named = request.spec().path("device");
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
                        Names.unknown("device", wanted, models)
                                + ". To add it, run `dryrack worker --database JDBC_URL` on the host that has it"));
    }

    /** @throws InvalidInputException if a value is wrong, or the device can run no point */
    public Assessment assess(RealDevice device) {
        List<InvalidInputException> refusals = new ArrayList<>();
        for (int index = 0; index < sweep.size(); index++) {
            S spec = spec(index);
            try {
                kind.requireRunnable(device, spec);
            } catch (InvalidInputException e) {
                refusals.add(Assessor.blamed(sweep, e, index));
            }
        }
        List<String> warnings =
                Assessor.warningsOf(refusals.size(), sweep.size(), refusals.isEmpty() ? null : refusals.get(0));
        if (request.machine() != null || !request.overrides().isEmpty()) {
            warnings.add("machine and overrides have no effect on a real device");
        }
        return new Assessment(sweep.size(), 0, warnings, Map.of(), Set.of());
    }

    /** @throws InvalidInputException if the device cannot run the point, or fails on it */
    public Evaluation run(int index, Measurable.Bench bench) {
        S spec = spec(index);
        kind.requireRunnable(bench.device(), spec);
        return Evaluation.of(index, sweep.params(index), kind.measure(bench, spec), List.of(), requirements);
    }

    private S spec(int index) {
        try {
            return Binder.read(kind.specType(), SweptPaths.spec(request.spec(), sweep.values(index)), "/spec");
        } catch (InvalidInputException e) {
            throw Assessor.blamed(sweep, e, index);
        }
    }
}
