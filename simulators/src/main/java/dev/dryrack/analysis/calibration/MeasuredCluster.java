package dev.dryrack.analysis.calibration;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.kind.Measurements;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Range;
import dev.dryrack.schema.Resources;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A real CPU cluster's timings, for a {@link ClusterStudy}.
 *
 * @param source whose measurements they are
 * @param description overrides on generic-cluster that give what a data sheet would
 * @param known the runs to calibrate on
 * @param unseen larger ones, to predict
 */
public record MeasuredCluster(
        String name,
        @Default("") String source,
        @Nullable ObjectNode description,
        List<Timings> known,
        @Default("[]") List<Timings> unseen) {

    /** @param times pairs of bytes and microseconds, as OSU prints them */
    public record Timings(
            Operation operation,
            @Range(min = 1) int nodes,
            @Range(min = 1) int ranksPerNode,
            List<List<Double>> times) {

        public Timings {
            if (times.stream().anyMatch(pair -> pair.size() != 2 || pair.get(0) < 0 || pair.get(1) <= 0)) {
                throw new InvalidInputException("/times", "expected pairs of bytes and microseconds above 0");
            }
        }

        Measurements measurements(String name) {
            List<Measurements.Sample> samples = times.stream()
                    .map(pair -> new Measurements.Sample(
                            Json.object(),
                            Json.object()
                                    .put("operation", operation.toString())
                                    .put("nodes", nodes)
                                    .put("ranksPerNode", ranksPerNode)
                                    .set("bytes", Json.number(pair.get(0).longValue())),
                            Map.of(MpiCollective.MEAN_TIME.name(), pair.get(1)),
                            List.of()))
                    .toList();
            return new Measurements(
                    name,
                    name,
                    new MpiCollective().name(),
                    Map.of(MpiCollective.MEAN_TIME.name(), MpiCollective.MEAN_TIME),
                    samples);
        }
    }

    /** Those whose logs' licences let Dryrack restate them. */
    public static List<MeasuredCluster> shipped() {
        return read(Resources.json("/accuracy/clusters.json"));
    }

    /** @throws InvalidInputException unless it is a list of clusters */
    public static List<MeasuredCluster> read(JsonNode json) {
        if (!json.isArray() || json.isEmpty()) {
            throw new InvalidInputException("", "expected a list of clusters");
        }
        return IntStream.range(0, json.size())
                .mapToObj(i -> Binder.read(MeasuredCluster.class, json.get(i), "/" + i))
                .toList();
    }
}
