package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A start that wrongly succeeded would never return, hence the time limit. */
@Timeout(120)
class StartFailureTest {
    @TempDir
    Path folder;

    @Test
    void aPortInUse() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = String.valueOf(taken.getLocalPort());

            assertOneLine(Invocation.of("serve", "--port", port, "--data", folder), "port " + port);
            assertOneLine(Invocation.with(Map.of("DRYRACK_PORT", port), "serve", "--data", folder), "port " + port);
        }
    }

    @Test
    void aDataFolderInUseAndThenADatabaseThatHasGone() {
        String url;
        try (var first = EmbeddedPostgres.start(folder, null)) {
            url = first.jdbcUrl();
            assertOneLine(Invocation.of("serve", "--port", 0, "--data", folder), "Another Dryrack is using");
        }

        assertOneLine(Invocation.of("serve", "--port", 0, "--database", url), "refused");
        assertOneLine(Invocation.with(Map.of("DRYRACK_DATABASE", url), "worker"), "refused");
    }

    @Test
    void noMessageHoldsThePassword() {
        String url = TestDatabase.create().replaceFirst("password=.*", "password=hunter2");

        assertOneLine(Invocation.of("worker", "--database", url), "password authentication failed");
        assertOneLine(Invocation.of("worker", "--database", url.substring("jdbc:".length())), "must be a JDBC URL");
        assertOneLine(Invocation.of("worker", "--database", url.replace("//", "//me:hunter2@")), "must be a JDBC URL");
        assertOneLine(Invocation.of("serve", url), "Unmatched argument");
    }

    @Test
    void anOptionBeatsItsVariable() {
        Map<String, String> environment = Map.of("DRYRACK_THREADS", "-7", "DRYRACK_DATABASE", "none");

        assertOneLine(Invocation.with(environment, "worker"), "not -7");
        assertOneLine(Invocation.with(environment, "worker", "--threads", 0), "not 0");
        assertOneLine(Invocation.of("worker"), "--database");
    }

    @Test
    void thePortThatKubernetesSetsForAServiceIsNotTakenForOurs() {
        Map<String, String> environment = Map.of("DRYRACK_PORT", "tcp://10.0.0.1:8080", "DRYRACK_THREADS", "-7");

        assertOneLine(Invocation.with(environment, "serve"), "not -7");
    }

    private static void assertOneLine(Invocation start, String reason) {
        assertThat(start.exit()).isEqualTo(2);
        assertThat(start.err()).hasLineCount(1).contains(reason).doesNotContain("hunter2");
    }
}
