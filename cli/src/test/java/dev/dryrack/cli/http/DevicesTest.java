package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.cli.TestService;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.kind.Capability;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.schema.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DevicesTest {
    private static String job(String spec, String sweep) {
        return ("{'kind': 'opencl', 'spec': {'target': 'device', " + spec + "}, 'sweep': " + sweep + "}")
                .replace('\'', '"');
    }

    @Test
    void withNoDeviceTheRefusalSaysHowToStartAWorker() {
        TestService service = TestService.shared();
        assertThat(service.get("devices").ok().get("items")).isEmpty();
        TestService.Reply reply = service.post("jobs", job("'benchmark': 'launch'", "{}"));
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains("/spec/target", "DRYRACK_DATABASE", "dryrack worker");
    }

    @Test
    void everyBenchmarkRunsOnPoclAndItsOutputIsChecked() {
        assumeTrue(Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd")), "PoCL is not installed");
        try (TestService service = TestService.start(1, Map.of("dryrack.devices.enabled", "true"))) {
            JsonNode device = await().atMost(Duration.ofMinutes(1))
                    .until(() -> service.get("devices").ok().get("items"), items -> !items.isEmpty())
                    .get(0)
                    .get("device");
            String on = "'device': '" + device.get("name").asString() + "', ";
            String small = on
                    + "'workGroupsPerUnit': 2, 'workGroupSize': 32, 'vectorWidth': 4, 'bytes': 65536, 'bodies': 256, 'tiled': true";
            JobRequest launch = JobRequest.fromJson(Json.parse(job("'benchmark': 'launch'", "{}")));
            StoredJob foreign = new StoredJob("someone", launch, Origin.MEASURED, 1, Map.of());
            foreign.setNeeds(Capability.ofDevice("another model", Set.of()));
            service.bean(JobStore.class).submit(foreign, 1, List.of(), List.of());
            List<String> benchmarks = new Benchmarks()
                    .get().stream().filter(name -> !name.equals("custom")).toList();
            String id = service.run(job(small, "{'spec.benchmark': " + Json.tree(benchmarks) + "}"));

            assertThat(service.get("jobs/" + foreign.id()).ok().get("state").asString())
                    .isEqualTo("queued");
            JsonNode result = service.get("jobs/" + id + "/result").ok();
            assertThat(result.get("points"))
                    .hasSameSizeAs(benchmarks)
                    .allSatisfy(point -> assertThat(point.at("/metrics/time").asDouble(0))
                            .as(point::toString)
                            .isPositive());
            assertThat(service.get("jobs/" + id).ok().get("source").asString()).isEqualTo("measured");
            assertThat(result.at("/provenance/details/device")).isEqualTo(device.get("name"));
            assertThat(result.at("/provenance/details/driver")).isEqualTo(device.get("driver"));
            assertThat(service.get("jobs/" + id + "/points/0").ok().at("/details/runsMicroseconds"))
                    .hasSizeGreaterThan(4);
            assertThat(service.get("jobs/" + id + "/points/0/artifacts/kernel.cl")
                            .text())
                    .contains("__kernel void arithmetic");

            assertThat(service.post("jobs", job(on + "'benchmark': 'launch', 'workGroupSize': 1000000", "{}"))
                            .text())
                    .contains("at most " + device.get("maxWorkGroupSize"));
            assertThat(service.post("jobs", job("'benchmark': 'launch', 'device': 'abacus'", "{}"))
                            .text())
                    .contains("/spec/device", "dryrack worker");
            assertThat(service.post("jobs", job(on + custom("out[0] = 1;"), "{}"))
                            .text())
                    .contains("--allow-kernels");
        }
    }

    private static String custom(String body) {
        return "'benchmark': 'custom', 'globalSize': [64, 4], 'arguments': [{'elements': 256}, {'value': 3}],"
                + " 'source': 'kernel void k(global float4 *out, int n) {\\n" + body + "\\n}'";
    }

    @Test
    void aUsersKernelRunsWhereThatIsAllowedAndFailsWithItsCause() {
        assumeTrue(Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd")), "PoCL is not installed");
        Map<String, String> settings =
                Map.of("dryrack.devices.enabled", "true", "dryrack.devices.allow-kernels", "true");
        try (TestService service = TestService.start(1, settings)) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> service.get("devices").ok().get("items"), items -> !items.isEmpty());
            // Dryrack does not type a branch that is never taken, and the driver's compiler does.
            String unbuildable = "if (0) { " + "out[0].x = out;".repeat(8) + " out[0] = out->last; }";
            String sweep = "{'spec.defines.BODY': ['out[get_global_id(0)] = n;', 'out[256] = 1;', 'while (n);', '"
                    + unbuildable + "']}";

            String id = service.run(job(custom("BODY"), sweep));

            JsonNode points = service.get("jobs/" + id + "/result").ok().get("points");
            assertThat(points.at("/0/metrics/time").asDouble(0)).isPositive();
            assertThat(points.get(1).toString()).contains("line 2", "out of bounds");
            assertThat(points.get(2).toString()).contains("line 2", "has not ended");
            assertThat(points.get(3).toString())
                    .contains("could not build", "illegal vector component name")
                    .hasSizeGreaterThan(600);
        }
    }
}
