package dev.dryrack.opencl;

import static dev.dryrack.opencl.Runs.rate;
import static dev.dryrack.opencl.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.hardware.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each expected value is worked out from the device's description. */
class MechanismsTest {
    /** Gop/s of so many lanes in each compute unit. */
    private static double peak(String machine, double lanes) {
        Device device = Runs.device(machine, "");
        return 2 * lanes * device.computeUnits() * device.clock().megahertz() / 1e3;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            # One instruction from each of four schedulers; with a second chain, a fifth of turns issue two.
            tesla-k40      | ""                                | 128
            tesla-k40      | 'chains': 2                       | 154
            # A wavefront takes as long as its result, so one chain is enough. Half of one fills half the lanes.
            radeon-r9-290x | ""                                | 64
            radeon-r9-290x | 'chains': 4                       | 64
            radeon-r9-290x | 'workGroupSize': 32               | 32
            # Chains fill the four slots, and counting takes 3 bundles in 67.
            # Two integer chains take two multiplying bundles and one adding.
            radeon-hd-6970 | ""                                | 16
            radeon-hd-6970 | 'chains': 2                       | 32
            radeon-hd-6970 | 'chains': 4                       | 61
            radeon-hd-6970 | 'type': 'int', 'chains': 2        | 10.67
            # Only a vector's components are packed in pairs.
            mi250x         | 'chains': 2                       | 64
            mi250x         | 'vectorWidth': 2                  | 128
            # One wave for each scheduler issues 32 lanes every 8 cycles.
            tesla-v100     | 'type': 'double', 'workGroupSize': 128, 'workGroupsPerUnit': 1 | 16
            # 31 work-items are one vector and 15 single ones: 16 turns.
            xeon-phi-5110p | 'workGroupSize': 31               | 1.9
            """)
    void lanesReached(String machine, String fields, double lanes) {
        assertThat(rate(machine, "arithmetic", fields)).isCloseTo(peak(machine, lanes), withinPercentage(3));
    }

    @Test
    void aSecondPipelineMakesASecondStreamFree() {
        assertThat(rate("tesla-v100", "mixed-issue", "")).isCloseTo(peak("tesla-v100", 128), withinPercentage(3));
        // GCN has one vector unit: 4 cycles for the float, and 8 + 4 for the integer.
        assertThat(rate("radeon-r9-290x", "mixed-issue", ""))
                .isCloseTo(peak("radeon-r9-290x", 32), withinPercentage(3));
    }

    @Test
    void runsOfDependentInstructionsDefeatDualIssue() {
        assertThat(rate("tesla-k40", "scheduling", "'chains': 2, 'runLength': 128"))
                .isCloseTo(peak("tesla-k40", 128), withinPercentage(3));
        assertThat(rate("tesla-k40", "scheduling", "'chains': 2, 'runLength': 1"))
                .isGreaterThan(peak("tesla-k40", 145));
    }

    @ParameterizedTest
    @CsvSource({"a100, 1, 4", "a100, 16, 2", "a100, 32, 1", "radeon-r9-290x, 32, 2"})
    void aWaveRunsEveryPathThatOneOfItsLanesTakes(String machine, int runLength, int pathsInAWave) {
        assertThat(rate(machine, "divergence", "'paths': 4, 'runLength': " + runLength))
                .isCloseTo(peak(machine, 64.0 / pathsInAWave), withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "3, 1", "32, 32", "33, 1"})
    void aStrideConflictsByWhatItSharesWithTheBanks(int stride, int ways) {
        Outcome outcome = run("tesla-v100", "local-memory", "'stride': " + stride);
        assertThat(outcome.details().get("bankConflict").asInt()).isEqualTo(ways);
        assertThat(outcome.metric("bandwidth")).isCloseTo(128 * 80 * 1.38 / ways, withinPercentage(8));
    }

    @ParameterizedTest
    @CsvSource({"16 KiB, 28", "2 MiB, 212", "1 GiB, 430"})
    void latencyClimbsThroughTheCaches(String bytes, double cycles) {
        assertThat(rate("tesla-v100", "latency", "'bytes': '" + bytes + "'") * 1380)
                .isCloseTo(cycles, withinPercentage(2));
    }

    @Test
    void linesThatAreNotMergedAreFetchedAgain() {
        // A float16 is four loads of the same lines: one at the stream's efficiency, and three from an open row.
        assertThat(rate("radeon-r9-290x", "bandwidth", "'vectorWidth': 16"))
                .isCloseTo(320 / (1 / 0.87 + 3), withinPercentage(6));
        // With one work-group on each of four compute units, 64 KiB are on their way, and the L2 loses none.
        Device small = Runs.device("radeon-r9-290x", "'computeUnits': 4");
        assertThat(run(small, "bandwidth", "'vectorWidth': 16, 'residentGroups': 1")
                        .bottleneck())
                .doesNotContain("again");
    }

    @Test
    void aProcessorOverlapsShortWorkItemsButNotLongChains() {
        // One multiply-add every 7 cycles, as 2,048 of them in a row fill any window.
        assertThat(rate("generic-cpu", "arithmetic", "")).isCloseTo(peak("generic-cpu", 1.0 / 7), withinPercentage(12));
        Device inOrder = Runs.device("generic-cpu", "'issue': {'window': 0}, 'computeUnits': 1");
        assertThat(run(Runs.device("generic-cpu", "'computeUnits': 1"), "bandwidth", "")
                        .metric("bandwidth"))
                .isGreaterThan(2 * run(inOrder, "bandwidth", "").metric("bandwidth"));
    }

    @Test
    void aCacheMovesSectors() {
        // Each half of a float8 takes a whole sector, at one sector a cycle.
        assertThat(rate("tesla-k40", "bandwidth", "'vectorWidth': 8")).isCloseTo(15 * 0.745 * 16, withinPercentage(3));
    }

    @Test
    void aStrideWastesTheRestOfEachLine() {
        Outcome strided = run("a100", "bandwidth", "'stride': 16");
        assertThat(strided.bottleneck()).contains("6% of each line");
        assertThat(strided.metric("bandwidth")).isCloseTo(1555 * 0.95 / 16, withinPercentage(3));
    }

    @Test
    void requestsInFlightObeyLittlesLaw() {
        Device few = Runs.device("a100", "'memory': {'requestsInFlight': 8, 'contention': 0}");
        // Eight lines every 545 cycles, of which 16 in 17 are read.
        assertThat(run(few, "bandwidth", "").metric("bandwidth"))
                .isCloseTo(108 * 1.41 * 8 * 64 / 545 * 16 / 17, withinPercentage(3));
    }

    @Test
    void theRooflineHasBothRoofs() {
        assertThat(run("a100", "roofline", "'multiplyAdds': 1").bottleneck()).startsWith("memory bandwidth");
        assertThat(rate("a100", "roofline", "'multiplyAdds': 512")).isCloseTo(peak("a100", 64), withinPercentage(3));
    }

    @Test
    void registersLimitOccupancyAndThenSpill() {
        // 2 x 4 x 8 live values and 8 reserved are 72 registers: 7 waves in each quarter of the file, so 3 groups of 8.
        JsonNode occupancy = run("tesla-v100", "arithmetic", "'chains': 4, 'vectorWidth': 8")
                .details()
                .get("occupancy");
        assertThat(occupancy.get("groups").asInt()).isEqualTo(3);
        assertThat(occupancy.get("limitedBy").asString()).isEqualTo("registers");

        Outcome spilled = run("xeon-phi-5110p", "arithmetic", "'type': 'double', 'vectorWidth': 16");
        assertThat(spilled.details().get("spilledBytes").asInt()).isEqualTo((64 - 32) * 4);
        assertThat(spilled.metric("throughput")).isLessThan(peak("xeon-phi-5110p", 8) / 2);
    }

    @Test
    void localMemoryLimitsOccupancy() {
        // Four arrays of 256 float4 are 16 KiB, of a compute unit's 48.
        JsonNode allowed = run("tesla-k40", "case-study", "'tiled': true, 'vectorWidth': 4")
                .details()
                .at("/occupancy/groupsAllowedBy");
        assertThat(allowed.get("local memory").asInt()).isEqualTo(3);
    }
}
