package dev.dryrack.openvx;

import static dev.dryrack.openvx.Pipelines.BOSTAN;
import static dev.dryrack.openvx.Pipelines.COOLIDGE;
import static dev.dryrack.openvx.Pipelines.chip;
import static dev.dryrack.openvx.Pipelines.edges;
import static dev.dryrack.openvx.Pipelines.graph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.schema.Json;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PlanTest {
    /** Links move 1,000 bytes a microsecond, a cluster computes `not` at 500 pixels a microsecond, and DMA takes 1 us. */
    private static final String ROUND = """
            'clock': '1000 MHz', 'coresPerCluster': 1, 'forkJoin': '0 us', 'barrierRound': '0 us', 'reservedMemory': 0,
            'noc': {'linkBandwidth': '1 GB/s', 'efficiency': 1}, 'dma': {'startup': '1 us', 'rowOverhead': 0},
            'cyclesPerPixel': {'not': 2}""";

    private static final String TEN_TILES = "'clusters': 1, 'tile': {'width': 100, 'height': 100}";

    private static Outcome time(Manycore chip, ObjectNode spec, String plan) {
        return Pipelines.run(chip, spec.put("computePixels", false), plan);
    }

    private static Outcome time(ObjectNode spec, String plan) {
        return time(chip(BOSTAN, ""), spec, plan);
    }

    private static ObjectNode nots(int count, int width, int height) {
        return graph(
                width,
                height,
                IntStream.range(0, count)
                        .mapToObj(i -> "not " + (i == 0 ? "in" : "i" + i) + ">i" + (i + 1))
                        .toArray(String[]::new));
    }

    /** Each of ten tiles takes 11 us to get, 20 to compute and 11 to put. */
    @ParameterizedTest
    @CsvSource({"1, 420, 20000", "2, 222, 40000", "3, 222, 60000"})
    void aSecondBufferHidesAllButTheFirstGetAndTheLastPut(int buffers, double time, double localBytes) {
        Outcome outcome = time(chip(BOSTAN, ROUND), nots(1, 1000, 100), TEN_TILES + ", 'buffers': " + buffers);

        assertThat(outcome.metric("time")).isCloseTo(time, within(1e-6));
        assertThat(outcome.metric("peakLocalBytes")).isEqualTo(localBytes);
        assertThat(outcome.metric("externalBytes")).isEqualTo(200_000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'clock': '1 MHz' | compute",
                "'noc': {'linkBandwidth': '1 MB/s'} | noc",
                "'ddr': {'bandwidth': '1 MB/s'} | ddr",
                "'dma': {'startup': '1 s'} | dma-startup"
            })
    void theSlowestResourceIsNamed(String overrides, String limit) {
        assertThat(time(chip(BOSTAN, overrides), edges(640, 480), TEN_TILES)
                        .details()
                        .get("limit")
                        .asString())
                .isEqualTo(limit);
    }

    @Test
    void halosGrowAlongAFusedChain() {
        Outcome fused = time(edges(200, 100), TEN_TILES);

        JsonNode group = fused.details().at("/groups/0");
        assertThat(group.get("nodes")).hasToString("[0,1,2,3,4]");
        assertThat(group.get("halo")).hasToString("{\"x\":2,\"y\":2}");
        // Each of the two tiles reads two columns of the other.
        assertThat(fused.metric("externalBytes")).isEqualTo(2 * 102 * 100 + 200 * 100);
    }

    @Test
    void fusionStopsWhereHalosCostMoreThanTransfers() {
        ObjectNode medians = graph(1920, 1080, "median_3x3 in>a", "median_3x3 a>b");

        assertThat(time(medians, "'tile': {'width': 256, 'height': 256}")
                        .details()
                        .get("groups"))
                .hasSize(1);
        assertThat(time(medians, "'clusters': 1, 'tile': {'width': 1920, 'height': 1}")
                        .details()
                        .get("groups"))
                .hasSize(2);
    }

    @Test
    void aThumbnailReadsOnlyThePixelsThatItSamples() {
        Outcome outcome = time(graph(3840, 2160, "scale_image in>a 'outputWidth': 2, 'outputHeight': 1"), "");

        // Three by three round each of the two samples, and the two pixels written.
        assertThat(outcome.metric("externalBytes")).isEqualTo(2 * 9 + 2);
        assertThat(outcome.bound().ratio()).isGreaterThan(1);
    }

    @Test
    void aFusedChainReusesItsBuffers() {
        // Two each for the input and the output, and two by turns for the seven images between.
        assertThat(time(chip(BOSTAN, ROUND), nots(8, 1000, 100), TEN_TILES).metric("peakLocalBytes"))
                .isEqualTo(60_000);
    }

    @Test
    void anImageOnTheChipCostsOnlyItsHalos() {
        Outcome outcome = time(
                graph(100, 200, "not in>a", "box_3x3 a>b"),
                "'fusion': false, 'clusters': 2, 'tile': {'width': 100, 'height': 100}");

        assertThat(outcome.metric("externalBytes")).isEqualTo(40_000);
        assertThat(outcome.metric("nocBytes")).isEqualTo(40_000 + 2 * 100);
        assertThat(outcome.details().at("/images/1/place").asString()).isEqualTo("clusters");
    }

    @Test
    void speedUpIsSuperLinearOnlyOnTheChip() {
        assertThat(speedUp("auto")).isGreaterThan(16 * 1.1);
        assertThat(speedUp("external")).isLessThan(16);
    }

    private static double speedUp(String placement) {
        String plan = "'fusion': false, 'placement': '" + placement + "', 'clusters': ";
        return time(nots(24, 3840, 2160), plan + 1).metric("time")
                / time(nots(24, 3840, 2160), plan + 16).metric("time");
    }

    @Test
    void aWholeImageKernelSplitsThePlanAndDeadNodesGo() {
        Outcome outcome = time(graph(640, 480, "not in>a", "box_3x3 a>dead", "equalize_histogram a>b", "not b>c"), "");

        assertThat(outcome.details().findValues("nodes")).hasToString("[[0,2], [2,3]]");
        assertThat(outcome.details().get("deadNodes")).hasToString("[1]");
        assertThat(outcome.breakdown()).extracting(Share::name).contains("combining partial results");
    }

    @Test
    void coolidgeKeepsItsFitToKalraysSobel() {
        ObjectNode sobel = graph(3840, 2160, "sobel_3x3 in>gx,gy", "magnitude gx,gy>m", "convertdepth m>out");

        assertThat(time(chip(COOLIDGE, ""), sobel, "'tile': {'width': 256, 'height': 256}")
                        .metric("time"))
                .isCloseTo(2100, withinPercentage(1));
    }

    @Test
    void theTraceHasRowsForEachClustersCoresAndDma() {
        JsonNode trace = Json.parse(Pipelines.artifact(time(edges(640, 480), "'clusters': 2"), "trace.json"));

        assertThat(trace.findValuesAsString("name"))
                .contains(
                        "cluster 0", "cluster 1", "cores", "DMA get", "DMA put", "get in", "put edges", "synchronise");
    }

    @ParameterizedTest
    @CsvSource({"NV12, y, 20000", "NV12, u, 7500", "IYUV, u, 5000", "UYVY, y, 30000", "RGB, g, 40000"})
    void onlyThePlanesThatAreReadAreMoved(String format, String channel, double bytes) {
        ObjectNode spec = graph(100, 100, "channel_extract in>a 'channel': '" + channel + "'");
        ((ObjectNode) spec.at("/inputs/0")).put("format", format);

        assertThat(time(spec, "").metric("externalBytes")).isEqualTo(bytes);
    }

    @Test
    void onlyThePlanesThatWillBeReadAreStored() {
        ObjectNode spec =
                graph(100, 100, "color_convert in>a 'outputFormat': 'NV12'", "channel_extract a>b 'channel': 'y'");
        ((ObjectNode) spec.at("/inputs/0")).put("format", "RGB");

        assertThat(time(spec, "'fusion': false, 'placement': 'external'").metric("externalBytes"))
                .isEqualTo(30_000 + 3 * 10_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "warp_affine in>a 'matrix': [[1, 0, 0], [0, 1, 0]]",
                "remap in>a 'matrix': [[1, 0, 0], [0, 1, 0]]",
                "scale_image in>a 'outputWidth': 800, 'outputHeight': 600"
            })
    void bilinearCostsMoreThanNearest(String node) {
        ToDoubleFunction<String> kernels = type -> time(graph(640, 480, node + ", 'type': '" + type + "'"), "")
                .breakdown()
                .get(0)
                .time();

        assertThat(kernels.applyAsDouble("bilinear")).isGreaterThan(2 * kernels.applyAsDouble("nearest_neighbor"));
    }

    @Test
    void aRemapFetchesItsTableAndTheRegionThatItReads() {
        ObjectNode mirroredCorner = graph(
                1000,
                1000,
                "remap in>a 'type': 'nearest_neighbor', 'matrix': [[-1, 0, 999], [0, 1, 0]], 'outputWidth': 128, 'outputHeight': 64");

        // For each pixel, eight bytes of table, one read and one written.
        assertThat(time(mirroredCorner, "'tile': {'width': 32, 'height': 32}").metric("externalBytes"))
                .isEqualTo(10 * 128 * 64);
    }

    @Test
    void aPyramidsLevelsAreFusedAndOnlyThoseThatAreNeededAreMade() {
        ObjectNode spec = graph(512, 256, "gaussian_pyramid in>p 'levels': 5")
                .set("outputs", Json.array().add("p.2"));

        Outcome outcome = time(spec, "'clusters': 1, 'tile': {'width': 128, 'height': 128}");

        assertThat(outcome.details().findValues("nodes")).hasToString("[[0,0]]");
        assertThat(outcome.details().findValuesAsString("place"))
                .containsExactly("ddr", "unused", "fused", "ddr", "unused", "unused");
        // Level 2 is cut at column 64, which needs columns up to 129 and from 127 of level 1, and so up to 261 and from
        // 253 of the input.
        assertThat(outcome.metric("externalBytes")).isEqualTo((262 + 259) * 256 + 128 * 64);
    }

    @Test
    void keypointsAreSharedAmongTheClusters() {
        ObjectNode spec = graph(1, 1, "optical_flow_pyr_lk p,p,points>moved")
                .setAll(
                        Pipelines.json(
                                "'inputs': [{'name': 'p', 'width': 640, 'height': 480, 'levels': 2}, {'name': 'points', 'gridPoints': 1024, 'width': 640, 'height': 480}]"));
        Manycore chip = chip(BOSTAN, "'cyclesPerPixel': {'optical_flow_pyr_lk': 10}");

        for (int clusters : new int[] {1, 8}) {
            // Two levels of 81 pixels, set up and iterated ten times, on 16 cores at 500 MHz.
            assertThat(time(chip, spec, "'clusters': " + clusters)
                            .breakdown()
                            .get(0)
                            .time())
                    .isCloseTo(2 * 1024.0 * 81 * 13 * 10 / 16 / 500 / clusters, within(1e-6));
        }
    }

    @Test
    void aCustomNodeIsTimedAndFusedButGivesNoPixels() {
        ObjectNode spec = graph(
                        200,
                        100,
                        "not in>a",
                        "custom a>b 'name': '100%', 'cyclesPerPixel': 50, 'halo': 3, 'outputFormats': ['S16']",
                        "convertdepth b>c")
                .set("outputs", Json.array().add("a").add("c"));

        Outcome outcome = Pipelines.run(chip(BOSTAN, ROUND), spec, TEN_TILES);

        assertThat(outcome.details().at("/groups/0/halo")).hasToString("{\"x\":3,\"y\":3}");
        assertThat(outcome.breakdown().get(0).time()).isCloseTo(20 * (2 + 50 + 1.5), within(1e-6));
        assertThat(outcome.bottleneck()).endsWith("with 100%");
        assertThat(outcome.outputs())
                .isEqualTo(Pipelines.run(graph(200, 100, "not in>a")).outputs());
        assertThat(outcome.warnings())
                .anyMatch(warning -> warning.contains("computes no pixels, so the outputs [c] have none"));
    }

    /** A frame alone waits 11 us for its first tile and 11 for its last. In a stream the cores, at 200 us a frame, never wait. */
    @ParameterizedTest
    @CsvSource({"2, 2 MiB, 200", "1, 2 MiB, 222", "2, 50000, 222"})
    void aStreamHidesTheFillingAndDrainingIfTwoFramesFit(int frames, String memory, double period) {
        Outcome outcome = time(
                chip(BOSTAN, ROUND + ", 'localMemory': '" + memory + "'"),
                nots(1, 1000, 100),
                TEN_TILES + ", 'framesInFlight': " + frames);

        assertThat(outcome.metric("framesPerSecond")).isCloseTo(1e6 / 222, within(1e-6));
        assertThat(outcome.metric("streamFramesPerSecond")).isCloseTo(1e6 / period, withinPercentage(1));
    }
}
