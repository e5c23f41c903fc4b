package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.http.Requests;
import dev.dryrack.db.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BackupCommandTest {
    @TempDir
    private Path folder;

    @Test
    void aRunningServiceIsBackedUpAndGoesOnFromANewFolder() throws IOException {
        Path data = folder.resolve("data");
        Path moved = folder.resolve("moved");
        Path file = folder.resolve("backup.zip");
        String id;
        JsonNode result;
        try (var postgres = EmbeddedPostgres.start(data, null);
                TestService service = TestService.start(postgres.jdbcUrl(), 1, Map.of())) {
            id = service.run(Requests.ring("{\"name\": \"\\\\., \\\"é\\\"\"}"));
            result = service.get("jobs/" + id + "/result").ok();
            assertThat(Invocation.of("backup", file, "--data", data).err()).contains("Wrote");
        }
        assertThat(Invocation.of("backup", file, "--data", data).err()).contains("exists already");
        assertThat(Invocation.of("backup", folder.resolve("none.zip"), "--data", moved)
                        .err())
                .contains("There is no database");
        assertThat(Invocation.of("restore", file, "--data", data).err()).contains("needs an empty database");
        Path cut = Files.write(folder.resolve("cut.zip"), Arrays.copyOf(Files.readAllBytes(file), 500));
        assertThat(Invocation.of("restore", cut, "--data", moved).err()).contains("not a whole backup");

        assertThat(Invocation.of("restore", file, "--data", moved).err()).contains("Restored");

        try (var postgres = EmbeddedPostgres.start(moved, null);
                TestService service = TestService.start(postgres.jdbcUrl(), 1, Map.of())) {
            assertThat(service.get("jobs/" + id + "/result").ok()).isEqualTo(result);
            String next = service.run(Requests.ring());
            assertThat(service.get("jobs").ok().get("items").findValuesAsString("id"))
                    .containsExactly(next, id);
        }
    }
}
