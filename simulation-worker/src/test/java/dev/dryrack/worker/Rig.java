package dev.dryrack.worker;

import static org.awaitility.Awaitility.await;

import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.PointStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Point;
import dev.dryrack.kind.Capability;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import tools.jackson.databind.node.ObjectNode;

/** A worker that knows only the scripted kind, and the stores to give it jobs through. */
final class Rig implements AutoCloseable {
    final ScriptedKind kind = new ScriptedKind();
    private final ConfigurableApplicationContext context;

    Rig(String database, String... properties) {
        context = new SpringApplicationBuilder(WorkerConfiguration.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties("dryrack.database=" + database, "dryrack.worker.heartbeat=500ms", "logging.level.root=off")
                .properties("dryrack.devices.enabled=false")
                .properties(properties)
                .initializers((GenericApplicationContext beans) -> beans.registerBean(
                        "scripted", Kinds.class, () -> new Kinds(List.of(kind)), bean -> bean.setPrimary(true)))
                .run();
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** Submits a job with a point for each act, whose values count up from {@code firstValue}. */
    UUID submit(String owner, int firstValue, int pointsInFirstTask, List<String> acts) {
        return submit(owner, firstValue, pointsInFirstTask, acts, Capability.SIMULATION);
    }

    UUID submit(String owner, int firstValue, int pointsInFirstTask, List<String> acts, Capability needs) {
        ObjectNode request = Json.object().put("kind", "scripted").put("machine", "ideal-cluster");
        request.putObject("spec").put("target", needs.simulates() ? "simulator" : "device");
        ObjectNode axis = request.putArray("sweep").addObject();
        axis.set(
                "spec.value",
                Json.tree(IntStream.range(firstValue, firstValue + acts.size()).toArray()));
        axis.set("spec.act", Json.tree(acts));
        StoredJob job = new StoredJob(
                owner,
                JobRequest.fromJson(request),
                needs.simulates() ? Origin.SIMULATED : Origin.MEASURED,
                acts.size(),
                Map.of());
        job.setNeeds(needs);
        bean(JobStore.class).submit(job, pointsInFirstTask, List.of(), List.of());
        return job.id();
    }

    StoredJob job(UUID id) {
        return bean(JobStore.class).find(id).orElseThrow();
    }

    StoredJob awaitEnd(UUID id) {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> job(id), job -> job.state().ended());
    }

    List<Point> points(UUID id) {
        return bean(PointStore.class).page(id, -1, Integer.MAX_VALUE);
    }

    @Override
    public void close() {
        kind.gate.release(1000);
        context.close();
    }
}
