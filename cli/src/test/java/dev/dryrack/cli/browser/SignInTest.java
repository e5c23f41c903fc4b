package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.ALERT;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.dryrack.cli.TestService;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SignInTest {
    private static final String ADMIN = "the-admin-token-of-the-browser-test";
    private static final String[] AS_ADMIN = {"Authorization", "Bearer " + ADMIN};

    @Test
    void aReaderSignsInSeesNoWritesAndIsAskedAgainOnceRevoked() {
        try (TestService service = TestService.start(1, Map.of("dryrack.access.admin-token", ADMIN));
                Chromium browser = new Chromium(service.url())) {
            Page page = browser.page();
            var reader = service.post("tokens", """
                    {"owner": "visitor", "role": "reader"}""", AS_ADMIN).json();
            String job = service.post("jobs", """
                    {"name": "negative", "kind": "openvx", "machine": "mppa2-bostan", "spec": {"outputs": ["negative"],
                     "inputs": [{"name": "frame", "format": "U8", "width": 64, "height": 48}],
                     "nodes": [{"kernel": "not", "inputs": ["frame"], "outputs": ["negative"]}]}}
                    """, AS_ADMIN).json().path("id").asString();
            browser.open("/jobs/" + job);

            signIn(browser, "not a token");
            assertThat(page.getByRole(ALERT)).containsText("did not accept that token");
            signIn(browser, reader.path("token").asString());

            assertThat(page.getByAltText("The output negative")).hasJSProperty("naturalWidth", 64);
            assertThat(browser.download("Point 0", "negative.raw")).hasSize(64 * 48);
            assertThat(page.locator(".caller")).containsText("visitor");
            assertThat(browser.find(BUTTON, "Delete")).hasCount(0);
            assertThat(browser.find(LINK, "Run again")).hasCount(0);

            service.call("DELETE", "tokens/" + reader.path("id").asString(), null, AS_ADMIN);
            browser.find(LINK, "Runs").click();
            signIn(browser, ADMIN);
            assertThat(browser.find(BUTTON, "Delete: negative")).isVisible();
            browser.find(BUTTON, "Sign out").click();
            assertThat(page.locator("h1")).hasText("Sign in");
        }
    }

    private static void signIn(Chromium browser, String token) {
        browser.field("Token").fill(token);
        browser.find(BUTTON, "Sign in").click();
    }
}
