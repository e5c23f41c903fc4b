package dev.dryrack.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.unit.KernelSimulation;
import dev.dryrack.schema.Binder;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class BoundedWorkTest {
    private static final List<String> BODIES = List.of(
            "out[id] = in[id];",
            "out[id] = in[(int)(in[id] * 1000)];",
            "float a = id; for (int k = 0; k < n; k++) a = sin(a) + in[k]; out[id] = a;",
            "float a = in[id]; for (int k = 0; k < n && a < 4; k++) a = a * a + 0.1f; out[id] = a;",
            "local float t[256]; for (int k = 0; k < n; k++) { t[id % 256] += in[k]; barrier(CLK_LOCAL_MEM_FENCE); } out[id] = t[0];");

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static OpenClSpec randomSpec(Random random) {
        if (random.nextInt(3) == 0) {
            ObjectNode spec = Runs.json(
                    "'benchmark': 'custom', 'globalSize': [%d], 'arguments': [{'elements': 1e8}, {'elements': 1e8}, {'value': %d}]"
                            .formatted(64 << random.nextInt(20), 1 << random.nextInt(14)));
            spec.put(
                    "source",
                    "kernel void k(global float *out, global float *in, int n) { int id = get_global_id(0);"
                            + pick(random, BODIES) + "}");
            return Binder.read(OpenClSpec.class, spec, "/spec");
        }
        return Runs.spec(
                pick(random, Runs.BUILT_IN),
                "'vectorWidth': %d, 'chains': %d, 'workGroupSize': %d, 'workGroupsPerUnit': %s, 'stride': %d, 'paths': %d, 'loads': %d, 'multiplyAdds': %d"
                        .formatted(
                                1 << random.nextInt(5),
                                1 << random.nextInt(5),
                                1 + random.nextInt(256),
                                pick(random, List.of("null", "1", "30")),
                                1 << random.nextInt(7),
                                1 << random.nextInt(5),
                                1 << random.nextInt(7),
                                1 << random.nextInt(12)));
    }

    /** The cost is counted: bundles issued, lines moved, and operations compiled and interpreted. */
    @Property(tries = 30, seed = "12")
    void anEstimateIsWithinAFactorOfTen(@ForAll long seed) {
        Random random = new Random(seed);
        Device device = Runs.device(pick(random, Device.TYPE.catalogue()), "");
        OpenClSpec spec = randomSpec(random);

        double estimate = new OpenCl().estimate(device, spec, InputFiles.NONE).units();
        KernelLaunch launch = OpenCl.recipe(spec, device.computeUnits()).launch();
        int registers = new CompiledKernel(launch.code(), device, Context.PLAIN).registers;
        Assume.that(registers * 2 * launch.range().workGroupSize()
                        <= device.registers().perUnit()
                || device.workGroups().oneThread());
        long counted = KernelSimulation.run(device, launch, null, Context.PLAIN).work;

        assertThat(counted / estimate).as("%s on %s", spec, device).isBetween(0.1, 10.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 40})
    void aSimulationStopsWhenItIsTold(int checkpoints) {
        int[] left = {checkpoints};
        Context context = new Context(InputFiles.NONE, () -> --left[0] <= 0);

        assertThatThrownBy(() -> new OpenCl().simulate(Runs.device("a100", ""), Runs.spec("arithmetic", ""), context))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void aMemoryTooSlowToCountInCyclesIsRefused() {
        Device absurd = Runs.device("a100", "'memory': {'bandwidth': '1 B/s'}, 'clock': '1410 GHz'");

        assertThatThrownBy(() -> Runs.run(absurd, "roofline", "")).hasMessageContaining("/overrides/memory/bandwidth");
    }

    static List<String> builtIn() {
        return Runs.BUILT_IN;
    }

    @ParameterizedTest
    @MethodSource("builtIn")
    void equalSpecsDoEqualWorkOnEveryDevice(String benchmark) {
        OpenClSpec spec = Runs.spec(benchmark, "");

        assertThat(OpenCl.recipe(spec, 15).range())
                .isEqualTo(OpenCl.recipe(spec, 44).range());
    }

    @Test
    void aMeasuredTimeIsForTheSameWorkAsASimulatedOne() {
        OpenClSpec spec = Runs.spec("case-study", "");
        Outcome measured = new OpenCl().measure(Runs.bench(List.of(1000.0)), spec);
        Outcome simulated = Runs.run(Runs.device("tesla-k40", ""), spec);

        assertThat(measured.metric("time") * measured.metric("throughput"))
                .isCloseTo(simulated.metric("time") * simulated.metric("throughput"), withinPercentage(1e-9));
        // Ten compute units of 65,536 work-items, each of which meets 4,096 bodies, in a millisecond.
        assertThat(measured.metric("throughput")).isCloseTo(10 * 65_536.0 * 4096 * 19 / 1e6, withinPercentage(1e-9));
    }
}
