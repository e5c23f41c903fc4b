package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.dryrack.cli.TestService;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever can be made can be undone, and what has gone leaves a way on. */
class NoDeadEndsTest extends Journeys {
    @Test
    void aBaselineIsRemovedAndItsDeletedRunLeavesAComparisonWorking() {
        List<String> ids = IntStream.range(0, 3).mapToObj(run -> pingPong("")).toList();
        TestService.shared().call("PUT", "baselines/doomed", "{\"job\": \"" + ids.get(1) + "\"}");
        tab.open("/baselines");
        assertThat(tab.find(BUTTON, "Remove doomed")).isVisible();
        tab.assertAccessible();
        tab.find(BUTTON, "Remove doomed").click();
        assertThat(tab.find(BUTTON, "Remove doomed")).hasCount(0);
        TestService.shared().call("DELETE", "jobs/" + ids.get(1), null);

        tab.open("/compare?jobs=" + String.join(",", ids));

        assertThat(page.getByText("Left out, since it no longer exists")).isVisible();
        assertThat(tab.find(REGION, "Verdict").locator("li")).hasCount(2);
    }

    @Test
    void aValueIsUnsetAnotherGetsItsSourceAndTheMachineIsRetired() {
        TestService.shared().post("machines", """
                {"name": "my-pcie4-server", "base": "pcie4-server"}""");
        tab.open("/machines/pcie4-server/edit");
        assertThat(page.locator("h1")).containsText("@");
        page.locator("summary[id='field/overrides/server']").click();
        page.locator("summary[id='field/overrides/server/nvlink']").click();
        tab.find(BUTTON, "Unset nvlink").click();
        tab.field("ACS").selectOption("true");
        tab.field("Source of server.acs").fill("From lspci.");
        tab.find(BUTTON, "Save machine").click();

        assertThat(page.locator("h1")).hasText("my-pcie4-server-2");
        assertThat(tab.find(REGION, "Table of values")).containsText("From lspci.");
        assertThat(tab.find(REGION, "Table of values")).not().containsText("server.nvlink.");
        tab.find(BUTTON, "Retire").click();
        assertThat(tab.find(BUTTON, "Restore")).isVisible();
        assertThat(TestService.shared().get("machines").ok().toString()).doesNotContain("my-pcie4-server-2");
    }

    @Test
    void aSearchTakesWordsInAnyOrderAndLooksInDescriptions() {
        pingPong("""
                "name": "My ping 200G", "description": "For the 100% tender.\"""");
        tab.open("/jobs?q=tender+200g+100%25+");
        assertThat(tab.find(LINK, "My ping 200G")).isVisible();

        tab.field("Search").fill("tender 2_0G");
        assertThat(page.getByText("No run matches")).isVisible();
    }

    @Test
    void aFailureToLearnWhoIsCallingIsShownAndPasses() {
        page.route("**/api/v1/me", Route::abort);
        tab.open("/jobs");
        page.reload();
        assertThat(page.getByText("Could not learn who you are")).isVisible();

        page.unroute("**/api/v1/me");

        assertThat(tab.find(LINK, "New job")).hasCount(2);
    }
}
