package dev.dryrack.worker;

import dev.dryrack.job.DevicePlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.MeasuredPlan;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.RealDevice;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** Hardware that measures the scripted kind, and fails as often as it is told to. */
final class ScriptedInstrument implements Instrument, Measurable.Bench {
    final AtomicInteger failuresLeft = new AtomicInteger();
    final List<Integer> measured = new CopyOnWriteArrayList<>();

    private final Capability capability;
    private final boolean usesHost;

    ScriptedInstrument(Capability capability, boolean usesHost) {
        this.capability = capability;
        this.usesHost = usesHost;
    }

    @Override
    public Capability capability() {
        return capability;
    }

    @Override
    public boolean usesHost() {
        return usesHost;
    }

    @Override
    public Map<String, String> provenance() {
        return Map.of("driver", "1.0");
    }

    @Override
    public Evaluation measure(MeasuredPlan<?> plan, int point, Context context) {
        measured.add(plan.resolvedSpec(point).get("value").asInt());
        if (failuresLeft.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new InstrumentFailure("the driver crashed");
        }
        return ((DevicePlan<?>) plan).run(point, this);
    }

    @Override
    public void release() {}

    @Override
    public RealDevice device() {
        return null;
    }

    @Override
    public List<Double> time(ObjectNode spec) {
        throw new UnsupportedOperationException();
    }
}
