package dev.dryrack.opencl;

import static dev.dryrack.opencl.Runs.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.job.JobPlan;
import dev.dryrack.job.WorkLimits;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.run.Argument;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.opencl.run.RunObserver;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenClTest {
    /** Whatever is asked, the point stays below the hardware's peak and accounts for all its time. */
    @Property(tries = 25, seed = "6")
    void everyPointExplainsItself(
            @ForAll @IntRange(max = 9) int machine,
            @ForAll @IntRange(max = 9) int benchmark,
            @ForAll @IntRange(max = 4) int logWidth,
            @ForAll @IntRange(min = 1, max = 3) int chains,
            @ForAll @IntRange(min = 1, max = 256) int workGroupSize) {
        Outcome outcome = run(
                Device.TYPE.catalogue().get(machine),
                Benchmarks.ALL.get(benchmark).name(),
                "'vectorWidth': %d, 'chains': %d, 'workGroupSize': %d".formatted(1 << logWidth, chains, workGroupSize));
        assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                .isCloseTo(outcome.metric("time"), withinPercentage(1e-6));
        assertThat(outcome.details().get("shareOfPeak").asDouble()).isStrictlyBetween(0.0, 1.005);
        assertThat(outcome.bottleneck()).isNotBlank();
    }

    @Test
    void aRefusalGivesTheDevicesLimit() {
        assertThatThrownBy(() -> run("radeon-hd-7970", "arithmetic", "'workGroupSize': 512"))
                .hasMessageContainingAll("/spec/workGroupSize", "at most 256");
        assertThatThrownBy(() -> run("tesla-k40", "mixed-issue", "'secondType': 'half'"))
                .hasMessageContainingAll("/spec/secondType", "it has float, double, int");
        assertThatThrownBy(() -> run("tesla-k40", "case-study", "'tiled': true, 'vectorWidth': 16"))
                .hasMessageContainingAll("64 KiB of local memory", "limit is 48 KiB");
        // 136 registers leave room for 3 waves in each quarter of the file.
        assertThatThrownBy(() -> run("a100", "arithmetic", "'workGroupSize': 1024, 'vectorWidth': 16, 'chains': 4"))
                .hasMessageContainingAll("registers", "limit is 384 work-items");
    }

    @Test
    void aFieldThatTheBenchmarkDoesNotReadIsPointedOut() {
        assertThat(run("a100", "launch", "'stride': 2").warnings()).containsExactly("stride has no effect on launch");
    }

    @Test
    void theListingShowsWhatIssuesTogether() {
        Artifact listing = run("radeon-hd-6970", "arithmetic", "'vectorWidth': 2")
                .artifacts()
                .get(1);
        assertThat(new String(listing.content().get(), UTF_8))
                .containsPattern(
                        "\\d+ +\\d+ +vector +mad.float +x.0 <- y.0, x.0\n +\\| +\\d+ +vector +mad.float +x.1 <- y.1, x.1\n");
    }

    @Test
    void theInterpreterSumsWhatAWorkItemReads() {
        OpenClSpec spec = Runs.spec("bandwidth", "'workGroupSize': 2, 'loads': 3, 'vectorWidth': 2");
        Argument positions = new Argument.Array(12, () -> (position, type) -> type.of((double) position));
        KernelCode code = Benchmarks.of(spec).recipe(spec, 2).source().code();
        Interpreter interpreter = Interpreter.exact(
                new KernelLaunch(code, NdRange.line(2, 2), List.of(positions, Argument.output(4))), Context.PLAIN);
        interpreter.run(1, RunObserver.NONE);
        // The second group has vectors 6 to 11. Its first item reads 6, 8 and 10: scalars 12, 13, 16, 17, 20 and 21.
        assertThat(interpreter.memory().changed(code.regions().get(1)))
                .isEqualTo(Map.of(2L, ScalarType.FLOAT.of(99), 3L, ScalarType.FLOAT.of(111)));
    }

    @ParameterizedTest
    @CsvSource({"1, 0x3c00", "-0.0625, 0xac00", "65504, 0x7bff", "0, 0", "Infinity, 0x7c00", "5.9604644775390625E-8, 1"
    })
    void halvesAreStoredAsIeeeSays(double value, int bits) {
        assertThat(ScalarType.HALF.encode(ScalarType.HALF.of(value))).isEqualTo(bits);
        assertThat(ScalarType.HALF.number(ScalarType.HALF.decode(bits))).isEqualTo(value);
    }

    @Test
    void theTargetIsPinnedAndADeviceNeedsAServer() {
        assertThatThrownBy(() ->
                        JobPlan.of(Runs.json("'kind': 'opencl', 'sweep': {'spec.target': ['simulator', 'device']}")))
                .hasMessageContaining("spec.target cannot be swept");
        JobPlan plan = JobPlan.of(Runs.json("'kind': 'opencl', 'spec': {'benchmark': 'launch', 'target': 'device'}"));
        assertThatThrownBy(() -> plan.assess(WorkLimits.DEFAULT, InputFiles.NONE))
                .hasMessageContaining("needs a server");
    }

    @Test
    void aMeasuredPointIsTheMedianOfItsRuns() {
        Measurable.Bench bench = Runs.bench(List.of(90.0, 10.0, 12.0, 8.0, 9.0));

        Outcome outcome = new OpenCl().measure(bench, Runs.spec("arithmetic", "'workGroupsPerUnit': 1"));
        assertThat(outcome.metric("throughput")).isCloseTo(10 * 256 * 4096 / 10e3, withinPercentage(1e-9));
        assertThat(outcome.details().get("spread").asDouble()).isEqualTo((12 - 9) / 10.0);
    }

    @Test
    void aStreamOnAGpuIsLargerThanAnyCacheWhateverItsDriverReports() {
        KernelRecipe stream = new DeviceRun(Runs.bench(List.of()).device(), Runs.spec("bandwidth", "")).kernel();

        assertThat(stream.streamedVectors() * Float.BYTES).isEqualTo(1L << 30);
    }
}
