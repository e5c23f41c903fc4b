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
    void aReaderSeesNoWritesIsAskedAgainOnceRevokedAndFollowsAnotherTab() {
        try (TestService service = TestService.start(1, Map.of("dryrack.access.admin-token", ADMIN));
                Tab tab = new Tab(service.url())) {
            Page page = tab.page();
            var reader = service.post("tokens", """
                    {"owner": "visitor", "role": "reader"}""", AS_ADMIN).json();
            String job = service.post("jobs", """
                    {"name": "negative", "kind": "openvx", "machine": "mppa2-bostan", "spec": {"outputs": ["negative"],
                     "inputs": [{"name": "frame", "format": "U8", "width": 64, "height": 48}],
                     "nodes": [{"kernel": "not", "inputs": ["frame"], "outputs": ["negative"]}]}}
                    """, AS_ADMIN).json().path("id").asString();
            tab.open("/jobs/" + job);

            signIn(tab, "not a token");
            assertThat(page.getByRole(ALERT)).containsText("did not accept that token");
            signIn(tab, reader.path("token").asString());

            assertThat(page.getByAltText("The output negative")).hasJSProperty("naturalWidth", 64);
            assertThat(tab.download("Point 0", "negative.raw")).hasSize(64 * 48);
            assertThat(page.locator(".caller")).containsText("visitor");
            assertThat(tab.find(BUTTON, "Delete")).hasCount(0);
            assertThat(tab.find(LINK, "Run again")).hasCount(0);

            service.call("DELETE", "tokens/" + reader.path("id").asString(), null, AS_ADMIN);
            tab.find(LINK, "Runs").click();
            signIn(tab, ADMIN);
            assertThat(tab.find(BUTTON, "Delete: negative")).isVisible();
            tab.find(BUTTON, "Sign out").click();
            assertThat(page.locator("h1")).hasText("Sign in");

            try (Tab other = new Tab(service.url())) {
                other.open("token="
                        + service.post("tokens", """
                        {"owner": "colleague", "role": "user"}""", AS_ADMIN)
                                .json()
                                .path("token")
                                .asString());
                assertThat(page.locator(".caller")).containsText("colleague");
                other.find(BUTTON, "Sign out").click();
                assertThat(page.locator("h1")).hasText("Sign in");
            }
        }
    }

    private static void signIn(Tab tab, String token) {
        tab.field("Token").fill(token);
        tab.find(BUTTON, "Sign in").click();
    }
}
