package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerConnectionTest {
    @Test
    void theTokenGoesAsABearerAndEachRefusalSaysWhatToDo() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            boolean known = "Bearer right".equals(exchange.getRequestHeaders().getFirst("Authorization"));
            boolean api = exchange.getRequestURI().getPath().startsWith("/api/v1/");
            exchange.sendResponseHeaders(known ? 200 : 401, 0);
            exchange.getResponseBody().write((api ? "{\"items\": [], \"next\": null}" : "<html>").getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        String url = "127.0.0.1:" + server.getAddress().getPort();
        Map<String, String> environment = Map.of("DRYRACK_SERVER", url, "DRYRACK_TOKEN", "right");
        try {
            assertThat(Invocation.with(environment, "jobs").exit()).isZero();
            assertThat(Invocation.of("jobs", "--server", url).err()).contains("needs a token");
            assertThat(Invocation.with(environment, "jobs", "--token", "wrong").err())
                    .contains("does not accept");
            assertThat(Invocation.with(environment, "jobs", "--server", url + "/other")
                            .err())
                    .contains("did not answer as a Dryrack server");
        } finally {
            server.stop(0);
        }

        assertThat(Invocation.with(environment, "jobs").err()).hasLineCount(1).contains("No server answers");
    }
}
