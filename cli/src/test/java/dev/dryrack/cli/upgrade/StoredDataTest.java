package dev.dryrack.cli.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.cli.TestService;
import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.backup.Backup;
import dev.dryrack.db.file.Digests;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Stored data keeps opening. For each release, {@code released/VERSION.sql} is a dump with jobs of every kind, and
 * {@code released/VERSION.json} is what the API then answered. Each dump is migrated, and must still give those answers.
 */
class StoredDataTest {
    static final Path RELEASED = Path.of("src/test/resources/released");
    static final String ADMIN_TOKEN = "the-admin-token-of-this-test";

    static List<Path> dumps() throws IOException {
        try (Stream<Path> files = Files.list(RELEASED)) {
            return files.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void aReleasedDatabaseIsMigratedAndReadWhole(Path dump) throws IOException, SQLException {
        assertGivesTheReleasedAnswers(load(dump), dump);
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void aBackupOfAReleasedDatabaseRestoresIntoThisRelease(Path dump, @TempDir Path folder)
            throws IOException, SQLException {
        Path file = folder.resolve("backup.zip");
        String restored = TestDatabase.create();

        Backup.write(load(dump), file);
        Backup.restore(file, restored);

        assertGivesTheReleasedAnswers(restored, dump);
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void soDoesAnArchiveOfPgDump(Path dump, @TempDir Path folder) throws Exception {
        Path file = folder.resolve("backup.dump");
        String restored = TestDatabase.create();
        Process dumping = new ProcessBuilder(
                        "env",
                        "pg_dump",
                        "--format=custom",
                        "--file=" + file,
                        load(dump).replace("jdbc:", ""))
                .start();
        assumeTrue(dumping.waitFor() == 0, "there is no pg_dump for this server");

        Backup.restore(file, restored);

        assertGivesTheReleasedAnswers(restored, dump);
    }

    private static String load(Path dump) throws IOException, SQLException {
        String database = TestDatabase.create();
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(dump));
        }
        return database;
    }

    private static void assertGivesTheReleasedAnswers(String database, Path dump) {
        JsonNode released = Json.MAPPER.readTree(
                dump.resolveSibling(dump.getFileName().toString().replace(".sql", ".json")));
        String[] token = {"Authorization", "Bearer " + released.get("token").asString()};

        try (TestService service = TestService.start(database, 1, Map.of())) {
            assertThat(service.get("jobs").status())
                    .as("stored tokens keep access control on")
                    .isEqualTo(401);
            released.get("answers")
                    .forEachEntry((path, answer) -> assertHolds(answer, answerOf(service.get(path, token)), path));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> service.get("jobs/" + released.get("queued").asString(), token)
                            .ok()
                            .get("state")
                            .asString()
                            .equals("succeeded"));
        }
    }

    /** JSON as it is, and anything else by its hash. */
    static JsonNode answerOf(TestService.Reply reply) {
        assertThat(reply.status()).as(reply::text).isEqualTo(200);
        return reply.header("Content-Type").startsWith("application/json")
                ? reply.json()
                : Json.tree(Digests.sha256(reply.body()));
    }

    /** A later release may add fields. */
    private static void assertHolds(JsonNode released, JsonNode now, String where) {
        if (released.isObject()) {
            released.forEachEntry((field, value) -> assertHolds(value, now.path(field), where + " " + field));
        } else if (released.isArray()) {
            assertThat(now.size()).as(where).isEqualTo(released.size());
            IntStream.range(0, released.size()).forEach(i -> assertHolds(released.get(i), now.get(i), where + " " + i));
        } else {
            assertThat(now.toString()).as(where).isEqualTo(released.toString());
        }
    }
}
