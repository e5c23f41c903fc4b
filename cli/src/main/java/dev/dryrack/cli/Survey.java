package dev.dryrack.cli;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.job.ClusterPlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Point;
import dev.dryrack.job.Samples;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.worker.InstrumentFailure;
import dev.dryrack.worker.cluster.MpiBenchmark;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import tools.jackson.databind.node.ObjectNode;

/** The runs that a calibration needs: messages between two nodes, and then each collective at each scale. */
record Survey(List<Integer> nodes, int ranksPerNode, List<Operation> operations, long maxBytes) {
    private static final int SIZE_STEP = 4;

    /** For a rank's buffer, where it holds a block for every rank. */
    private static final long MAX_TOTAL_BYTES = 128L << 20;

    List<Measurements> run(MpiBenchmark benchmark, PrintWriter progress) {
        List<ObjectNode> requests = new ArrayList<>();
        if (Collections.max(nodes) > 1) {
            requests.add(request(Operation.PINGPONG, 2, 1));
        }
        if (ranksPerNode > 1) {
            requests.add(request(Operation.PINGPONG, 1, 2));
        }
        for (Operation operation : operations) {
            nodes.stream()
                    .filter(count -> count > 1 || ranksPerNode > 1)
                    .forEach(count -> requests.add(request(operation, count, ranksPerNode)));
        }
        return requests.stream()
                .distinct()
                .map(request -> measure(request, benchmark, progress))
                .toList();
    }

    private ObjectNode request(Operation operation, int count, int perNode) {
        ObjectNode request = Json.object()
                .put("name", operation + " on " + count + " x " + perNode + " ranks")
                .put("kind", "mpi-collective");
        request.putObject("spec")
                .put("target", "cluster")
                .put("operation", operation.toString())
                .put("nodes", count)
                .put("ranksPerNode", perNode);
        if (operation != Operation.BARRIER) {
            long[] sizes = LongStream.iterate(
                            Float.BYTES,
                            size -> size <= maxBytes
                                    && operation.totalBytes((double) size, count * perNode) <= MAX_TOTAL_BYTES,
                            size -> size * SIZE_STEP)
                    .toArray();
            request.putObject("sweep").set("spec.bytes", Json.tree(sizes));
        }
        return request;
    }

    /** A test ends at its first launch that fails, since the rest would most likely fail too. */
    private static Measurements measure(ObjectNode request, MpiBenchmark benchmark, PrintWriter progress) {
        var plan = (ClusterPlan<?>) JobPlan.of(request);
        String name = request.get("name").asString();
        progress.println("Measuring " + name);
        progress.flush();
        Map<String, Metric> metrics = new LinkedHashMap<>();
        List<Point> points = new ArrayList<>();
        String failure = null;
        for (int index = 0; index < plan.sweep().size() && failure == null; index++) {
            try {
                Evaluation evaluation = plan.run(index, launch -> benchmark.run(launch, () -> false));
                evaluation.metrics().forEach(metric -> metrics.put(metric.name(), metric));
                points.add(evaluation.point());
                failure = evaluation.point().warnings().contains(Measurements.MARKED_WRONG)
                        ? "it delivered wrong values"
                        : null;
            } catch (InvalidInputException | InstrumentFailure e) {
                failure = e.getMessage();
            }
        }
        return Samples.of(name, name, plan.request(), metrics, points, benchmark.takeProvenance(), failure);
    }
}
