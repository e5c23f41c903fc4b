package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.api.access.AccessControl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Who gets in to a service that has no tokens. */
class AccountsTest {
    private static String statusFor(String account, TestService service) throws IOException {
        Process curl = new ProcessBuilder(
                        "setpriv",
                        "--reuid=" + account,
                        "curl",
                        "-s",
                        "-o",
                        "/dev/null",
                        "-w",
                        "%{http_code}",
                        service.url() + "/api/v1/jobs")
                .start();
        return new String(curl.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void anotherAccountIsRefusedUnlessAnyoneIsAllowed() throws IOException {
        assumeTrue(
                System.getProperty("user.name").equals("root")
                        && Files.exists(Path.of("/usr/bin/setpriv"))
                        && Files.exists(Path.of("/usr/bin/curl")),
                "only root can be another account");

        assertThat(statusFor("root", TestService.shared())).isEqualTo("200");
        assertThat(statusFor("nobody", TestService.shared())).isEqualTo("403");
        try (TestService open = TestService.start(0, Map.of("dryrack.access.unprotected", "true"))) {
            assertThat(statusFor("nobody", open)).isEqualTo("200");
        }
    }

    @Test
    void whereTheSystemCannotSayWhoCallsATokenIsMade() {
        try (TestService service = TestService.start(0, Map.of("dryrack.access.by-account", "false"))) {
            String token = service.bean(AccessControl.class).startToken();

            assertThat(service.get("me").status()).isEqualTo(401);
            assertThat(service.get("me", "Authorization", "Bearer " + token + "0")
                            .status())
                    .isEqualTo(401);
            assertThat(service.get("me", "Authorization", "Bearer " + token)
                            .ok()
                            .get("owner")
                            .asString())
                    .isEqualTo("local");
        }
    }
}
