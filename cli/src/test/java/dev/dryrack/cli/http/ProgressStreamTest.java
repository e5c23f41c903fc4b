package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressStreamTest {
    private static final String ADMIN = "the-admin-token-of-the-stream-test";
    private static final String[] AS_ADMIN = {"Authorization", "Bearer " + ADMIN};

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aStreamEndsWithItsToken() throws IOException, InterruptedException {
        // With no worker the job stays queued, and its stream has no other reason to end.
        try (TestService service = TestService.start(0, Map.of("dryrack.access.admin-token", ADMIN))) {
            var token = service.post("tokens", "{\"owner\": \"brief\", \"role\": \"reader\"}", AS_ADMIN)
                    .json();
            String job = service.post("jobs", Requests.ringSweep(2, 2), AS_ADMIN)
                    .json()
                    .path("id")
                    .asString();
            HttpRequest follow = HttpRequest.newBuilder(URI.create(service.url() + "/api/v1/jobs/" + job + "/events"))
                    .header("Authorization", "Bearer " + token.path("token").asString())
                    .build();
            var lines = HttpClient.newHttpClient()
                    .send(follow, BodyHandlers.ofLines())
                    .body();

            service.call("DELETE", "tokens/" + token.path("id").asString(), null, AS_ADMIN);

            assertThat(lines).anyMatch(line -> line.contains("queued"));
        }
    }
}
