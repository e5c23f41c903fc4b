package dev.dryrack.job;

import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Presents a finished job to an {@link Analysis}. */
public final class Samples {
    private Samples() {}

    /**
     * The points that have metrics, each with its whole spec.
     *
     * @param provenance the details of the job's
     */
    public static Measurements of(
            String id,
            String name,
            JobRequest request,
            Map<String, Metric> metrics,
            Iterable<Point> points,
            Map<String, String> provenance,
            @Nullable String failure) {
        List<Measurements.Sample> samples = new ArrayList<>();
        for (Point point : points) {
            if (point.error() == null) {
                ObjectNode spec = SweptPaths.spec(request.spec(), point.params());
                samples.add(new Measurements.Sample(point.params(), spec, point.metrics(), point.warnings()));
            }
        }
        String hosts = provenance.get(Provenance.HOSTS);
        return new Measurements(
                id,
                name,
                request.kind(),
                metrics,
                samples,
                hosts == null
                        ? List.of()
                        : Stream.of(hosts.split(",|; ")).distinct().toList(),
                provenance,
                failure,
                null);
    }
}
