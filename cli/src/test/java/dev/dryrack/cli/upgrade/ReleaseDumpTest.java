package dev.dryrack.cli.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.http.Requests;
import dev.dryrack.db.TestDatabase;
import dev.dryrack.job.Provenance;
import dev.dryrack.kind.JobKind;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes the files that {@link StoredDataTest} reads, when run with {@code -Drelease}. It needs pg_dump and an OpenCL device. */
@EnabledIfSystemProperty(named = "release", matches = "true")
class ReleaseDumpTest {
    private static final String[] ADMIN = {"Authorization", "Bearer " + StoredDataTest.ADMIN_TOKEN};
    private static final Map<String, String> LOCKED = Map.of("dryrack.access.admin-token", StoredDataTest.ADMIN_TOKEN);
    /** $FILE, $TRACE, $LOG and $LAST stand for an uploaded picture and trace, an imported job and the job before. */
    private static final String JOBS = """
            [{"kind": "mpi-collective", "machine": "mine", "labels": {"a": "b"}, "require": {"time": {"max": "1 us"}},
              "spec": {"algorithm": "ring", "nodes": 4, "bytes": 4096}, "sweep": {"spec.operation": ["allreduce", "alltoall"]}},
             {"kind": "gpu-p2p", "machine": "hgx-a100", "spec": {"source": "gpu0", "destination": "gpu1", "bytes": "1 MiB"}},
             {"kind": "application", "machine": "apenet-fermi", "spec": {"application": "bfs", "nodes": 2}},
             {"kind": "opencl", "machine": "tesla-k40", "spec": {"benchmark": "launch"}},
             {"kind": "opencl", "spec": {"benchmark": "launch", "target": "device"}},
             {"kind": "openvx", "machine": "mppa2-bostan", "spec": {"inputs": [{"name": "in", "file": "$FILE"}],
              "nodes": [{"kernel": "not", "inputs": ["in"], "outputs": ["out"]}], "outputs": ["out"]}},
             {"kind": "sensitivity", "spec": {"job": "$LAST"}},
             {"kind": "program", "machine": "ideal-cluster", "spec": {"nodes": 4, "steps": [{"type": "halo", "bytes": 64}]}},
             {"kind": "replay", "machine": "ideal-cluster", "spec": {"file": "$TRACE"}},
             {"kind": "training", "machine": "hgx-h100", "spec": {"gpus": 8, "sequence": 1024, "globalBatch": 8,
              "model": {"layers": 2, "hidden": 1024, "heads": 8, "vocabulary": 1024}}},
             {"kind": "study", "spec": {"paper": "neuwirth"}},
             {"kind": "check", "machine": "generic-cluster", "spec": {"jobs": ["$LOG"]}},
             {"kind": "calibration", "machine": "generic-cluster", "spec": {"jobs": ["$LOG"], "name": "fitted"}},
             {"kind": "mpi-collective", "machine": "fitted", "spec": {"operation": "pingpong", "nodes": 2, "bytes": 64}}]""";

    @Test
    void dumpsJobsOfEveryKind() throws Exception {
        String database = TestDatabase.create();
        ObjectNode released = Json.object();
        Map<String, String> withDevices = new HashMap<>(LOCKED);
        withDevices.put("dryrack.devices.enabled", "true");
        try (TestService service = TestService.start(database, 1, withDevices)) {
            fill(service);
            released.set(
                    "token",
                    service.post("tokens", "{\"owner\": \"reader\", \"role\": \"reader\"}", ADMIN)
                            .ok()
                            .get("token"));
            released.set("answers", answers(service));
        }
        try (TestService idle = TestService.start(database, 0, LOCKED)) {
            released.set(
                    "queued",
                    idle.post("jobs", Requests.ringSweep(2, 3), ADMIN).ok().get("id"));
        }
        Process dump = new ProcessBuilder(
                        "pg_dump", "--inserts", "--no-owner", "--no-privileges", database.replace("jdbc:", ""))
                .start();
        List<String> sql = dump.inputReader(UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("--") && !line.startsWith("\\"))
                .toList();
        assertThat(dump.waitFor()).isZero();
        Files.write(StoredDataTest.RELEASED.resolve(Provenance.VERSION + ".sql"), sql);
        Files.writeString(StoredDataTest.RELEASED.resolve(Provenance.VERSION + ".json"), released + "\n");
    }

    private static void fill(TestService service) throws IOException {
        service.post("machines", "{\"name\": \"mine\", \"base\": \"ideal-cluster\"}", ADMIN)
                .ok();
        String file = service.post("files", "P2 2 2 255 0 85 170 255\n", ADMIN)
                .ok()
                .get("id")
                .asString();
        String log = service.post("imports", "# Size Latency (us)\n8 1.50\n1024 2.00\n65536 9.00\n", ADMIN)
                .ok()
                .at("/items/0/id")
                .asString();
        service.call("PUT", "baselines/main", Json.object().put("job", log), ADMIN)
                .ok();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !service.get("devices", ADMIN).ok().get("items").isEmpty());
        String trace = service.post("files", Files.readString(Path.of("../examples/traces/solver.txt")), ADMIN)
                .ok()
                .get("id")
                .asString();
        JsonNode jobs =
                Json.parse(JOBS.replace("$TRACE", trace).replace("$FILE", file).replace("$LOG", log));
        String last = "";
        for (JsonNode job : jobs) {
            JsonNode ended = service.post(
                            "jobs", job.toString().replace("$LAST", last), ADMIN[0], ADMIN[1], "Prefer", "wait=100")
                    .ok();
            assertThat(ended.get("state").asString()).as(ended::toString).isEqualTo("succeeded");
            last = ended.get("id").asString();
        }
        assertThat(jobs.findValuesAsString("kind"))
                .containsAll(Kinds.standard().all().stream().map(JobKind::name).toList());
    }

    private static ObjectNode answers(TestService service) {
        List<String> paths = new ArrayList<>(
                List.of("baselines/main", "machines/mine", "machines/fitted", "jobs/baseline:main/log"));
        for (JsonNode job : service.get("jobs", ADMIN).ok().get("items")) {
            String path = "jobs/" + job.get("id").asString();
            paths.addAll(List.of(path, path + "/result", path + "/points/0"));
            service.get(path + "/points/0", ADMIN)
                    .ok()
                    .get("artifacts")
                    .valueStream()
                    .map(JsonNode::asString)
                    .filter(name -> !name.equals("trace.json"))
                    .forEach(name -> paths.add(path + "/points/0/artifacts/" + name));
        }
        ObjectNode answers = Json.object();
        paths.forEach(path -> answers.set(path, StoredDataTest.answerOf(service.get(path, ADMIN))));
        return answers;
    }
}
