package dev.dryrack.cluster.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TrainingTest {
    private static final Cluster H100 = Steps.cluster("hgx-h100", "{}");
    private static final String LLAMA_70B =
            "{'model': {'layers': 80, 'hidden': 8192, 'ffn': 28672, 'heads': 64, 'kvHeads': 8, 'vocabulary': 128256, 'gated': true}, 'sequence': 8192, 'gpus': 64, 'globalBatch': 128}";
    private static final String SMALL =
            "{'model': {'layers': 24, 'hidden': 4096, 'heads': 32, 'vocabulary': 1}, 'sequence': 4096, 'gpus': 4, 'globalBatch': 8}";
    private static final String EXPERTS =
            "{'model': {'experts': 32, 'activeExperts': 4, 'expertFfn': 2048}, 'gpus': 32, 'globalBatch': 64, 'expert': 32}";

    private static double share(Outcome outcome, String name) {
        return outcome.breakdown().stream()
                .filter(share -> share.name().equals(name))
                .mapToDouble(Share::time)
                .sum();
    }

    private static JsonNode collective(Outcome outcome, String parallelism, String operation) {
        return outcome.details()
                .path("collectives")
                .valueStream()
                .filter(each -> each.path("parallelism").asString().equals(parallelism)
                        && each.path("operation").asString().equals(operation))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"4, 1, 8", "4, 3, 8", "4, 1, 64", "8, 3, 256"})
    void theBubbleIsThatOfTheSchedule(int stages, int turns, int microBatches) {
        // Each of p stages idles for p - 1 chunks' passes, and computes m x v of them.
        Outcome step = Steps.run(
                H100,
                SMALL,
                "{'gpus': %d, 'pipeline': %d, 'virtualStages': %d, 'globalBatch': %d}"
                        .formatted(stages, stages, turns, microBatches));
        double passes = step.metric("computeTime")
                - step.details().at("/kernels/optimizer").asDouble();
        double share = (stages - 1.0) / (turns * microBatches);
        // The last stage's norm and loss add a little.
        assertThat(step.metric("bubbleTime") / passes).isCloseTo(share, within(0.003 + 0.03 * share));
    }

    @Test
    void utilisationIsTheModelsOperationsOverThePeak() {
        // A layer has 12 h^2 weights, each 6 operations a token, and causal attention 6 s h.
        double perToken = 24 * (72.0 * 4096 * 4096 + 6.0 * 4096 * 4096) + 6 * 4096;
        Outcome step = Steps.run(H100, SMALL, "{'recompute': 'full'}");
        assertThat(step.metric("tokensPerSecond") * step.metric("time") / 1e6)
                .isCloseTo(8 * 4096, withinPercentage(1e-9));
        assertThat(step.metric("utilisation"))
                .isCloseTo(perToken * step.metric("tokensPerSecond") / (4 * 989e12), withinPercentage(1e-9));
    }

    @Test
    void recomputingAllAddsAForwardPass() {
        assertThat(Steps.run(H100, SMALL, "{'recompute': 'full'}")
                                .details()
                                .at("/kernels/products")
                                .asDouble()
                        / Steps.run(H100, SMALL)
                                .details()
                                .at("/kernels/products")
                                .asDouble())
                .isCloseTo(4.0 / 3, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"none, 16", "optimizer, 7", "full, 4"})
    void aWeightTakesTheBytesOfZero(String sharding, double bytes) {
        // 2 for the weight, 2 for its gradient and 12 for Adam, on four GPUs.
        JsonNode memory = Steps.run(H100, SMALL, "{'sharding': '" + sharding + "'}")
                .details()
                .path("memory");
        assertThat(memory.path("weights").asDouble()
                        + memory.path("gradients").asDouble()
                        + memory.path("optimizer").asDouble())
                .isCloseTo(bytes * 24 * 12 * 4096 * 4096, withinPercentage(0.01));
    }

    @Test
    void theFirstStageKeepsAsManyMicroBatchesAsThereAreStages() {
        // Without dropout's masks a layer keeps 32 s h bytes, and unfused attention 5 a s^2 more.
        JsonNode memory = Steps.run(H100, SMALL, "{'pipeline': 4, 'flashAttention': false}")
                .details()
                .path("memory");
        assertThat(memory.path("stage").asInt()).isZero();
        assertThat(memory.path("activations").asDouble()).isEqualTo(4 * 6 * (32.0 + 5 * 32) * 4096 * 4096);
    }

    @Test
    void aLayoutThatDoesNotFitIsTimedWithAWarning() {
        assertThat(Steps.run(H100, LLAMA_70B).warnings()).anyMatch(warning -> warning.contains("does not fit"));
        assertThat(Steps.run(H100, LLAMA_70B, "{'tensor': 4, 'pipeline': 4, 'context': 2}")
                        .warnings())
                .isEmpty();
    }

    @Test
    void withoutOverlapACollectiveTakesWhatNcclAloneDoes() {
        Outcome step = Steps.run(H100, SMALL, "{'gpus': 16, 'globalBatch': 16, 'sharding': 'none', 'overlap': false}");
        double bytes = 2 * step.details().path("parameters").asDouble();
        double alone = NcclCommunicator.alone(new Fabric(H100, 2, 8, Placement.PACKED))
                .call(Operation.ALLREDUCE, bytes)
                .time();
        assertThat(share(step, "data parallelism")).isCloseTo(alone, withinPercentage(0.01));
        assertThat(share(
                        Steps.run(H100, SMALL, "{'gpus': 16, 'globalBatch': 16, 'sharding': 'none'}"),
                        "data parallelism"))
                .isLessThan(alone / 5);
    }

    @Test
    void eachKindOfParallelismMovesItsOwnBytes() {
        Outcome step = Steps.run(H100, SMALL, EXPERTS, "{'tensor': 2, 'context': 2, 'pipeline': 2, 'expert': 16}");
        double stream = 2.0 * 2048 * 4096;
        assertThat(collective(step, "tensor", "reduce-scatter").path("bytes").asDouble())
                .isEqualTo(stream);
        assertThat(collective(step, "pipeline", "sendrecv").path("bytes").asDouble())
                .isEqualTo(stream / 2);
        // Half the tokens, each to four experts: there and back, in both passes of 12 layers and 16 micro-batches.
        assertThat(collective(step, "expert", "alltoall").path("bytes").asDouble())
                .isEqualTo(stream / 2 * 4);
        assertThat(collective(step, "expert", "alltoall").path("calls").asDouble())
                .isEqualTo(4 * 12 * 16);
        // Half the heads' keys and values, and going back their gradients too.
        assertThat(collective(step, "context", "sendrecv").path("bytes").asDouble())
                .isEqualTo(2 * stream);
    }

    @Test
    void cardsSpinesAndNvLinkDomainsBearOnTheStep() {
        String experts = "expert parallelism";
        double eightCards = share(Steps.run(H100, SMALL, EXPERTS), experts);
        assertThat(share(Steps.run(Steps.cluster("hgx-h100", "{'network': {'ports': 4}}"), SMALL, EXPERTS), experts))
                .isBetween(1.7 * eightCards, 2.1 * eightCards);
        // Of a node's three peers two are beyond its leaf, whose two nodes share one uplink: 4/3 of a port's load.
        assertThat(share(
                        Steps.run(
                                Steps.cluster(
                                        "hgx-h100", "{'network': {'topology': {'nodesPerLeaf': 2, 'spines': 1}}}"),
                                SMALL,
                                EXPERTS),
                        experts))
                .isBetween(1.2 * eightCards, 1.4 * eightCards);
        assertThat(share(
                        Steps.run(
                                Steps.cluster("hgx-h100", "{'server': {'nvlink': {'domainNodes': 4}}}"),
                                SMALL,
                                EXPERTS),
                        experts))
                .isLessThan(eightCards / 3);
    }

    @Test
    void innerGroupsDoNotStraddleNvLinkDomains() {
        Cluster racks = Steps.cluster("hgx-h100", "{'server': {'nvlink': {'domainNodes': 9}}}");
        Outcome one = Steps.run(racks, SMALL, EXPERTS);
        Outcome several = Steps.run(racks, SMALL, EXPERTS, "{'gpus': 128, 'globalBatch': 256}");
        assertThat(several.details().path("gpusPerDomain").asInt()).isEqualTo(64);
        assertThat(collective(several, "expert", "alltoall").path("microseconds"))
                .isEqualTo(collective(one, "expert", "alltoall").path("microseconds"));
    }

    @Test
    void anyLayoutEndsAddsUpAndAgreesWithItsEvents() {
        Random random = new Random(16);
        for (int trial = 0; trial < 60; trial++) {
            int stages = 1 + random.nextInt(5);
            int tensor = 1 << random.nextInt(3);
            int context = 1 << random.nextInt(2);
            int data = 1 + random.nextInt(4);
            ObjectNode changes = Json.object()
                    .put("gpus", stages * tensor * context * data)
                    .put("pipeline", stages)
                    .put("tensor", tensor)
                    .put("context", context)
                    .put("virtualStages", 1 + random.nextInt(4))
                    .put("globalBatch", data * (1 + random.nextInt(60)))
                    .put("sharding", List.of("none", "optimizer", "full").get(random.nextInt(3)))
                    .put(
                            "framework",
                            List.of("megatron", "megatron-2022", "pytorch").get(random.nextInt(3)))
                    .put("overlap", random.nextBoolean())
                    .put("sequenceParallel", random.nextBoolean());
            String model = random.nextBoolean()
                    ? "{'model': {'vocabulary': 50000}}"
                    : "{'model': {'experts': 12, 'activeExperts': 2}, 'expert': " + data + "}";
            TrainingSpec spec = Steps.spec(SMALL, model, changes.toString());
            TrainingLayout layout = TrainingLayout.given(spec);
            TrainingStep step = new TrainingStep(
                    layout,
                    KernelModel.of(H100, spec.precision()),
                    new ProcessGroups(H100, spec, layout.degrees()),
                    spec.framework().costs,
                    Steps.NEVER_STOPPED);
            Outcome outcome = new Training().simulate(H100, spec, Context.PLAIN);
            double time = outcome.metric("time");

            assertThat(IntStream.range(0, layout.chunks()).map(layout::layersOf).sum())
                    .isEqualTo(24);
            assertThat(time)
                    .as("%s", spec)
                    .isCloseTo(
                            step.run(layout.schedule(), null, Steps.NEVER_STOPPED)
                                    .time(),
                            withinPercentage(2));
            assertThat(time)
                    .as("%s", spec)
                    .isGreaterThan(
                            layout.bound(chunk -> step.chunks.get(chunk).forward.time()
                                    + step.chunks.get(chunk).backward.time()));
            assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                    .as("%s", spec)
                    .isCloseTo(time, withinPercentage(1e-6));
            assertThat(stages > 1 || outcome.metric("bubbleTime") == 0)
                    .as("%s", spec)
                    .isTrue();
        }
    }

    @Test
    void theSearchFindsWhatTryingEachLayoutDoes() {
        String job =
                "{'model': {'layers': 8, 'vocabulary': 128256}, 'gpus': 16, 'globalBatch': 16, 'context': 1, 'virtualStages': 1}";
        Cluster cramped = Steps.cluster("hgx-h100", "{'server': {'gpu': {'memory': '16 GB'}}}");
        double quickest = Double.POSITIVE_INFINITY;
        for (int tensor = 1; tensor <= 16; tensor *= 2) {
            for (int stages = 1; stages <= Math.min(8, 16 / tensor); stages *= 2) {
                for (int microBatch = 1; microBatch <= tensor * stages; microBatch *= 2) {
                    for (String recompute : List.of("none", "selective", "full")) {
                        Outcome step = Steps.run(
                                cramped,
                                SMALL,
                                job,
                                "{'tensor': %d, 'pipeline': %d, 'microBatch': %d, 'recompute': '%s'}"
                                        .formatted(tensor, stages, microBatch, recompute));
                        quickest =
                                step.metric("memoryBytes") <= 16e9 ? Math.min(quickest, step.metric("time")) : quickest;
                    }
                }
            }
        }
        Outcome best = Steps.run(cramped, SMALL, job, "{'layout': 'best'}");
        assertThat(best.metric("time")).isEqualTo(quickest);
        assertThat(best.details().at("/search/simulated").asInt())
                .isLessThan(best.details().at("/search/fitting").asInt());
    }

    @Test
    void aSearchInWhichNothingFitsSaysSo() {
        assertThat(Steps.run(H100, LLAMA_70B, "{'gpus': 8, 'layout': 'best'}").warnings())
                .anyMatch(warning -> warning.startsWith("no layout fits"));
    }

    @Test
    void theTimelineHasEveryPassOfEveryStage() {
        Outcome step = Steps.run(H100, SMALL, "{'pipeline': 4}");
        JsonNode events = Json.parse(step.artifacts().get(0).content().get()).path("traceEvents");
        assertThat(events.valueStream()
                        .filter(event -> event.path("name").asString().matches("(for|back)ward \\d")))
                .hasSize(4 * 8 * 2);
        assertThat(events.valueStream()
                        .mapToDouble(event ->
                                event.path("ts").asDouble(0) + event.path("dur").asDouble(0))
                        .max()
                        .orElseThrow())
                .isCloseTo(step.metric("time"), within(0.01));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            hgx-h100        | {'tensor': 3, 'gpus': 3}              | /spec/tensor
            hgx-h100        | {'tensor': 8}                         | /spec/gpus
            hgx-h100        | {'context': 3, 'gpus': 3}             | /spec/context
            hgx-h100        | {'pipeline': 32, 'gpus': 32}          | /spec/pipeline
            hgx-h100        | {'pipeline': 4, 'virtualStages': 7}   | /spec/virtualStages
            hgx-h100        | {'expert': 2}                         | /spec/expert
            hgx-h100        | {'microBatch': 4}                     | /spec/globalBatch
            hgx-h100        | {'model': {'experts': 8}}             | /spec/model/activeExperts
            hgx-h100        | {'layout': 'best', 'tensor': 3}       | /spec/tensor
            hgx-h100        | {'layout': 'best', 'gpus': 29, 'globalBatch': 30} | /spec/layout
            hgx-a100        | {'precision': 'fp8'}                  | /spec/precision
            apenet-fermi    | {}                                    | /machine
            generic-cluster | {}                                    | /machine
            """)
    void whatCannotRunIsRefusedAtItsField(String machine, String change, String pointer) {
        assertThatThrownBy(() -> new Training()
                        .estimate(Steps.cluster(machine, "{}"), Steps.spec(SMALL, change), InputFiles.NONE))
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        e -> assertThat(e.violations().get(0).pointer()).isEqualTo(pointer));
    }
}
