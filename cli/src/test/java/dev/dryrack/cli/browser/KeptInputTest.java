package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.GROUP;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.dryrack.cli.TestService;
import org.junit.jupiter.api.Test;

/** What a user gives is neither lost nor misread. */
class KeptInputTest extends Journeys {
    @Test
    void eachTableOfALogIsAskedAboutAndNoAnswerPassesToTheNextLog() {
        browser.open("/");
        browser.field("Benchmark log").fill(osu("Allreduce", 1.5));
        browser.find(BUTTON, "Check").click();
        browser.field("Nodes").fill("64");

        browser.field("Benchmark log").fill(osu("Allreduce", 2.5) + osu("Allreduce", 3.5));
        browser.field("Labels (optional)").fill("asked, apart");
        browser.find(BUTTON, "Check").click();
        Locator first = browser.find(GROUP, "The table at line 2");
        assertThat(first.getByLabel("Nodes")).hasValue("");
        first.getByLabel("Ranks per node").fill("1");
        first.getByLabel("Nodes").fill("2");
        browser.find(GROUP, "The table at line 5").getByLabel("Nodes").fill("4");
        browser.find(BUTTON, "Fill the empty boxes from the first table").click();
        browser.assertAccessible();
        browser.find(BUTTON, "Go on").click();

        assertThat(browser.find(REGION, "Measurements").getByRole(LINK))
                .hasText(new String[] {"OSU allreduce on 2 nodes", "OSU allreduce on 4 nodes"});
    }

    @Test
    void anImportsWarningStaysWithItsRun() {
        browser.open("/jobs/" + imported("nodes=2&ranksPerNode=1", osu("Allreduce", 1.5, 2.5) + "2 9.50\n"));

        assertThat(page.getByText("Its import warned: line 5: skipped a row that repeats"))
                .isVisible();
    }

    @Test
    void theFormKeepsItsMachineAndWorkloadAndALostAnswerMakesOneJob() {
        browser.open("/machines/hgx-a100");
        browser.find(LINK, "New job on it").click();
        browser.field("Operation").selectOption("pingpong");
        browser.field("Nodes").fill("2");
        browser.find(BUTTON, "Sweep bytes").click();
        browser.field("Bytes values").fill("512, 1,024, 2,048");
        browser.field("Kind").selectOption("gpu-p2p");
        assertThat(browser.field("Machine")).hasValue("hgx-a100");
        browser.field("Kind").selectOption("mpi-collective");
        browser.field("Name").fill("sent twice");
        browser.field("Name").press("Enter");
        assertThat(browser.find(REGION, "Submit")).containsText("3 points");

        page.route(
                "**/api/v1/jobs",
                route -> {
                    route.fetch();
                    route.abort();
                },
                new Page.RouteOptions().setTimes(2));
        browser.find(BUTTON, "Run job").click();
        assertThat(page.getByText("No answer came")).isVisible();
        browser.find(BUTTON, "Run job").click();

        assertThat(page.locator("h1")).hasText("sent twice");
        assertThat(TestService.shared().get("jobs?q=twice+sent").ok().path("items"))
                .hasSize(1);
    }

    @Test
    void editsOutliveLeavingAndOneEditorCannotUndoAnother() {
        String contested = """
                {"name": "contested", "base": "ideal-cluster"}""";
        TestService.shared().post("machines", contested);
        browser.open("/machines/contested@1");
        browser.find(LINK, "Edit").click();
        browser.field("Description").fill("Mine.");
        browser.field("Description").press("Enter");
        page.goBack();
        browser.find(LINK, "Edit").click();
        assertThat(browser.field("Description")).hasValue("Mine.");
        assertThat(page.getByText("This will be version 2")).isVisible();

        page.route(
                "**/api/v1/machines?version=2",
                route -> {
                    TestService.shared().post("machines", contested);
                    route.resume();
                },
                new Page.RouteOptions().setTimes(1));
        browser.find(BUTTON, "Save machine").click();

        assertThat(page.getByText("since the latest is contested@2")).isVisible();
        assertThat(browser.find(BUTTON, "Save machine")).isDisabled();
        browser.assertAccessible();
        browser.field("Save this as its version 3").check();
        browser.find(BUTTON, "Save machine").click();
        assertThat(browser.field("Version")).hasValue("contested@3");
    }
}
