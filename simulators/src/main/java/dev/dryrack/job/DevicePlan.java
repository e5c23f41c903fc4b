package dev.dryrack.job;

import dev.dryrack.kind.Capability;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import tools.jackson.databind.JsonNode;

/** A job for a worker's real device. All its points go to one model. */
public final class DevicePlan<S> extends MeasuredPlan<S> {
    private static final String START_A_WORKER = "set DRYRACK_DATABASE and run `dryrack worker`";

    private final Measurable<S> kind;

    DevicePlan(JobRequest request, JobKind<?> kind, Measurable<S> measurable, Sweep sweep) {
        super(request, kind, measurable.specType(), sweep);
        this.kind = measurable;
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
        List<String> warnings = warnings(checked, spec -> {
            privileges.addAll(kind.privileges(spec));
            kind.requireRunnable(device, spec);
        });
        return new Assessment(
                sweep().size(), 0, warnings, Map.of(), Set.of(), Capability.ofDevice(device.name(), privileges));
    }

    /** @throws InvalidInputException if the device cannot run the point, or fails on it */
    public Evaluation run(int index, Measurable.Bench bench) {
        S spec = spec(index);
        kind.requireRunnable(bench.device(), spec);
        return Evaluation.of(index, sweep().params(index), kind.measure(bench, spec), List.of(), requirements);
    }
}
