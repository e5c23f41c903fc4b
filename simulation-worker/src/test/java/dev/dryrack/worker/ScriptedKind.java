package dev.dryrack.worker;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.MachineType;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Default;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A kind of job whose points do as they are told, and which counts their runs. */
final class ScriptedKind implements Simulator<Object, ScriptedKind.Spec>, Measurable<ScriptedKind.Spec> {
    static final Metric VALUE = Metric.time("time", "The spec's own value.");

    enum Act {
        ANSWER,
        THROW,
        /** Fails past every guard, as a point that takes its worker down does. */
        CRASH,
        SPIN,
        /** Waits until {@link #gate} opens, deaf to any request to stop. */
        BLOCK
    }

    record Spec(int value, @Default("answer") Act act, Target target) {}

    final Map<Integer, AtomicInteger> runs = new ConcurrentHashMap<>();
    final Semaphore gate = new Semaphore(0);
    final AtomicInteger spinning = new AtomicInteger();

    int runsOf(int value) {
        return runs.getOrDefault(value, new AtomicInteger()).get();
    }

    @Override
    public String name() {
        return "scripted";
    }

    @Override
    public String description() {
        return "For tests.";
    }

    @Override
    public Class<Spec> specType() {
        return Spec.class;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(VALUE);
    }

    @Override
    @SuppressWarnings("unchecked")
    public MachineType<Object> machineType() {
        return (MachineType<Object>) Kinds.standard().catalogue().types().get(0);
    }

    @Override
    public Work estimate(Object hardware, Spec spec, InputFiles files) {
        return new Work(1, () -> "");
    }

    @Override
    public Outcome simulate(Object hardware, Spec spec, Context context) {
        runs.computeIfAbsent(spec.value(), value -> new AtomicInteger()).incrementAndGet();
        switch (spec.act()) {
            case ANSWER -> {}
            case THROW -> throw new IllegalStateException("as scripted");
            case CRASH -> throw new LinkageError("as scripted");
            case SPIN -> spin(context);
            case BLOCK -> gate.acquireUninterruptibly();
        }
        return Outcome.builder().metric(VALUE, spec.value()).build();
    }

    @Override
    public void requireRunnable(RealDevice device, Spec spec) {}

    @Override
    public Outcome measure(Bench bench, Spec spec) {
        return simulate(this, spec, Context.PLAIN);
    }

    private void spin(Context context) {
        spinning.incrementAndGet();
        try {
            while (true) {
                context.checkpoint();
                LockSupport.parkNanos(1_000_000);
            }
        } finally {
            spinning.decrementAndGet();
        }
    }
}
