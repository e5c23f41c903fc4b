package dev.dryrack.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.http.Requests;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Jobs that are certainly in flight: a lock on the table of points holds their worker in the middle of its first
 * commit, until the test has done its harm.
 */
final class Workload implements AutoCloseable {
    private static final int JOBS = 3;
    private static final int POINTS = 600;

    private final Connection lock;
    private final List<String> ids = new ArrayList<>();

    Workload(String server, String database) throws SQLException {
        lock = DriverManager.getConnection(database);
        lock.setAutoCommit(false);
        try (Statement statement = lock.createStatement()) {
            statement.execute("lock table points in exclusive mode");
        }
        var api = new ApiClient(server, null);
        for (int i = 0; i < JOBS; i++) {
            ids.add(api.post(ApiPath.of("jobs"), Requests.ringSweep(4, POINTS))
                    .get("id")
                    .asString());
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> count(database, "pg_locks where not granted and relation = 'points'::regclass") > 0);
    }

    static int count(String database, String rows) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("select count(*) from " + rows)) {
            result.next();
            return result.getInt(1);
        }
    }

    void release() throws SQLException {
        lock.close();
    }

    void assertEachPointIsThereOnce(String server) {
        var api = new ApiClient(server, null);
        for (String id : ids) {
            JsonNode job = await().atMost(Duration.ofMinutes(3))
                    .ignoreExceptions()
                    .until(() -> api.get(ApiPath.of("jobs", id)), found -> found.hasNonNull("finishedAt"));
            JsonNode points = api.getAll(ApiPath.of("jobs", id, "result"), "points", Integer.MAX_VALUE)
                    .get("points");
            assertThat(job.get("state").asString()).isEqualTo("succeeded");
            assertThat(job.at("/progress/done").asInt()).isEqualTo(POINTS);
            assertThat(points).hasSize(POINTS);
            for (int i = 0; i < POINTS; i++) {
                assertThat(points.get(i).at("/metrics/time").asDouble(0))
                        .isCloseTo(Requests.ringTime(4, 256 * (i + 1)), within(1e-6));
            }
        }
    }

    @Override
    public void close() throws SQLException {
        release();
    }
}
