package dev.dryrack.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.schema.Binder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each expected value is worked out from the kernel and the device's description. */
class CustomKernelTest {
    private static final int ITEMS = 1 << 24;

    /** A kernel over {@code ITEMS} work-items, whose body starts on line 2 and has two buffers of 16 floats for each. */
    private static OpenClSpec spec(String body, String fields) {
        ObjectNode spec = Runs.json(
                "'benchmark': 'custom', 'globalSize': [%d], 'arguments': [{'elements': %d}, {'elements': %2$d}, {'value': 1000}]"
                        .formatted(ITEMS, 16 * ITEMS));
        spec.put(
                "source",
                "kernel void k(global float *out, global const float *in, int n) { int id = get_global_id(0);\n" + body
                        + "}");
        return Binder.read(OpenClSpec.class, spec.setAll(Runs.json(fields)), "/spec");
    }

    private static Outcome run(String machine, String body) {
        return Runs.run(Runs.device(machine, ""), spec(body, ""));
    }

    private static double detail(Outcome outcome, String pointer) {
        return outcome.details().at(pointer).doubleValue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            out[id] = in[id];                                       |  8
            out[id] *= 2;                                           |  8
            out[id] = in[2 * id];                                   | 12
            out[id] = in[16 * id];                                  | 68
            # A table stays in the cache, and so does a row that another work-group has just read.
            out[id] = in[id % 1024];                                |  4
            out[id] = in[id] + in[id + 1] + in[id + 4096];          |  8
            """)
    void trafficFollowsFromTheAddresses(String body, double bytesAnItem) {
        Outcome outcome = run("tesla-v100", body);

        assertThat(detail(outcome, "/roofline/dramBytes") / ITEMS).isCloseTo(bytesAnItem, withinPercentage(8));
        assertThat(outcome.metrics().keySet()).containsExactly(OpenCl.TIME);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            for (int k = 0; k < n; k++)                                            | 1000
            for (uint k = 7 * n; k != 0; k -= 2)                                   | 3500
            for (size_t k = id; k < 5000L * get_global_size(0); k += get_global_size(0)) | 5000
            for (int k = 0; k < n; k++) for (int j = 0; j <= k; j++)               | 500500
            for (int k = 0; k < n * n; k++) for (int j = 0; j < n * n; j++)        | 1e12
            # These cannot be counted ahead, and are run to their ends.
            for (int k = 0; k * k < n * n; k++)                                    | 1000
            for (int k = 1; k < n; k *= 2)                                         | 10
            """)
    void tripsAreCountedWhetherOrNotTheyAreSkipped(String loops, double trips) {
        Outcome outcome = run("tesla-v100", "float a = id; " + loops + " a = mad(a, a, a); out[id] = a;");

        assertThat(detail(outcome, "/roofline/operations") / ITEMS).isCloseTo(2 * trips, withinPercentage(1));
        assertThat(detail(outcome, "/shareOfPeak")).isBetween(0.1, 1.0);
    }

    @Test
    void aWaveLoopsAsLongAsItsSlowestLane() {
        String loop = "float a = id; for (int k = 0; k < %s; k++) a = native_sin(a); out[id] = a;";
        Outcome even = run("tesla-v100", loop.formatted("n"));
        Outcome ragged = run("tesla-v100", loop.formatted("(id % 32 == 0 ? n : 0)"));

        assertThat(ragged.metric("time")).isCloseTo(even.metric("time"), withinPercentage(3));
        assertThat(ragged.details().at("/lines/0/reason").asString()).contains("only 3% of a wave's lanes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a = in[16 * id];                                               | 'in' is not coalesced: a wave touches 32 lines
            for (int k = 0; k < 32; k++) a += tile[id % 32][k + n & 31];    | 'tile' has 32-way bank conflicts
            for (int k = 0; k < n; k++) a = a * 0.3 + 0.1;                 | doubles
            for (int k = 0; k < n; k++) a = sin(a);                        | sin takes many instructions
            for (int k = 0; k < n; k++) own[(k + id) % 8] += 1; a = own[1]; | private array is in memory
            atomic_inc((global int *)out);                                 | the atomic on 'out'
            """)
    void theCostliestLineComesFirstWithItsReason(String line, String reason) {
        Outcome outcome =
                run("tesla-v100", "local float tile[32][32]; float own[8], a = id;\n" + line + "\nout[id] = a;");
        JsonNode lines = outcome.details().get("lines");

        assertThat(lines.at("/0/line").asInt()).isEqualTo(3);
        assertThat(lines.at("/0/text").asString()).isEqualTo(line);
        assertThat(lines.at("/0/reason").asString()).contains(reason);
        assertThat(lines.at("/0/advice").asString()).isNotBlank();
        assertThat(lines.valueStream()
                        .mapToDouble(cost -> cost.get("time").doubleValue())
                        .sum())
                .isCloseTo(outcome.metric("time"), withinPercentage(2));
    }

    @Test
    void atomicsOnOneAddressTakeTurnsAcrossTheDevice() {
        // Two cycles each, at 1380 MHz.
        assertThat(run("tesla-v100", "atomic_inc((global int *)out);").metric("time"))
                .isCloseTo(2.0 * ITEMS / 1380, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            out[id] = in[id - 1];                        | work-item (0) reads element -1 of 'in'
            out[16 * id + 16] = 0;                       | work-item (16777215) writes element 268435456 of 'out'
            local int a[4]; a[id % 5] = 1;               | writes element 4 of 'a', which has 4
            int a[2]; a[2] = 1; out[0] = a[0];           | writes element 2 of 'a'
            for (int k = 0; k <= n * n; k++) out[k * 269] = 0; | out of bounds
            for (;;);                                    | has not ended
            for (uint k = n; k >= 0; k--) out[0] = 1;    | has not ended
            """)
    void aKernelThatGoesWrongIsStoppedAtItsLine(String body, String words) {
        assertThatThrownBy(() -> run("tesla-v100", body)).hasMessageContainingAll("line 2, column", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'arguments': []                                                  | /spec/arguments: expected 3
            'arguments': [{'value': 1}, {'elements': 1}, {'value': 1}]       | /spec/arguments/0: 'out' is a pointer
            'arguments': [{'elements': 1}, {'elements': 1}, {'value': 0.5}]  | /spec/arguments/2/value: expected a number that the type int holds
            'globalSize': [1000], 'localSize': [64]                          | /spec/globalSize/0: expected a multiple
            'globalSize': ['N']                                              | /spec/globalSize/0: column 1: 'N' is not declared
            'globalSize': [64, 64], 'localSize': [64, 64]                    | /spec/localSize: expected at most 1024
            'defines': {'N': 'a\\nb'}                                        | /spec/defines/N
            """)
    void aWrongFieldIsNamed(String fields, String message) {
        assertThatThrownBy(() -> Runs.run(Runs.device("a100", ""), spec("", fields)))
                .hasMessageContaining(message);
    }

    @Test
    void oneMacroSizesTheRangeAndTheBuffers() {
        Outcome outcome = Runs.run(
                Runs.device("a100", ""),
                spec(
                        "#define GROUP 64\nout[id] = in[n];",
                        "'defines': {'N': 1024, 'IDLE': 1}, 'globalSize': ['N * N'], 'localSize': ['GROUP'],"
                                + " 'arguments': [{'elements': 'N * N'}, {'elements': 'N + 1'}, {'value': 'N'}]"));

        assertThat(detail(outcome, "/workGroups")).isEqualTo(1024 * 1024 / 64);
        assertThat(outcome.warnings())
                .containsOnlyOnce("defines.IDLE has no effect, as nothing uses that macro")
                .noneMatch(warning -> warning.contains("defines.N"));
    }

    @Test
    void dataThatSteersAKernelIsPointedOut() {
        assertThat(run("a100", "if (in[id] > 0.5f) out[id] = 1;").warnings())
                .singleElement()
                .asString()
                .contains("line 2", "made-up data");
    }

    @Test
    void aKernelThatIsShorterThanItsLaunchIsPointedOut() {
        assertThat(Runs.run(Runs.device("a100", ""), spec("out[id] = 1;", "'globalSize': [256]"))
                        .warnings())
                .anyMatch(warning -> warning.startsWith("a launch takes"));
    }

    /** With one request in flight a line takes the whole latency, and a copy has two lines to move or one. */
    @ParameterizedTest
    @CsvSource({"false, 2", "true, 1"})
    void aStreamingStoreIsNoRequestInFlight(boolean streaming, int requests) {
        Device phi = Runs.device(
                "xeon-phi-5110p", "'memory': {'requestsInFlight': 1, 'streamingStores': " + streaming + "}");
        double lines = ITEMS * 4.0 / 64 / phi.computeUnits();

        assertThat(detail(Runs.run(phi, spec("out[id] = in[id];", "")), "/cycles"))
                .isCloseTo(requests * lines * phi.memory().latency(), withinPercentage(10));
    }

    @Test
    void aWorkerNeedsLeaveToRunAUsersKernel() {
        assertThat(new OpenCl().privileges(spec("", ""))).containsExactly(Capability.KERNELS);
        assertThat(new OpenCl().privileges(Runs.spec("arithmetic", ""))).isEmpty();
    }
}
