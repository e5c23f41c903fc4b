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
        tab.open("/");
        tab.field("Benchmark log").fill(osu("Allreduce", 1.5));
        tab.find(BUTTON, "Check").click();
        tab.field("Nodes").fill("64");

        tab.field("Benchmark log").fill(osu("Allreduce", 2.5) + osu("Allreduce", 3.5));
        tab.field("Labels (optional)").fill("apart");
        tab.find(BUTTON, "Check").click();
        Locator first = tab.find(GROUP, "The table at line 2");
        assertThat(first.getByLabel("Nodes")).hasValue("");
        first.getByLabel("Ranks per node").fill("1");
        first.getByLabel("Nodes").fill("2");
        tab.find(GROUP, "The table at line 5").getByLabel("Nodes").fill("4");
        tab.find(BUTTON, "Fill the empty boxes from the first table").click();
        tab.assertAccessible();
        loseAnswers("**/api/v1/imports?*", 1);
        tab.find(BUTTON, "Go on").click();

        assertThat(tab.find(REGION, "Measurements").getByRole(LINK))
                .hasText(new String[] {"OSU allreduce on 2 nodes", "OSU allreduce on 4 nodes"});
        assertThat(TestService.shared().get("jobs?label=tag:apart").ok().path("items"))
                .hasSize(2);
    }

    @Test
    void anImportsWarningStaysWithItsRun() {
        tab.open("/jobs/" + imported("nodes=2&ranksPerNode=1", osu("Allreduce", 1.5, 2.5) + "2 9.50\n"));

        assertThat(page.getByText("Its import warned: line 5: skipped a row that repeats"))
                .isVisible();
    }

    @Test
    void theFormKeepsItsMachineAndWorkloadAndALostAnswerMakesOneJob() {
        tab.open("/machines/hgx-a100");
        tab.find(LINK, "New job on it").click();
        tab.field("Operation").selectOption("pingpong");
        tab.field("Nodes").fill("2");
        tab.find(BUTTON, "Sweep bytes").click();
        tab.field("Bytes values").fill("8,192");
        tab.find(BUTTON, "8192").click();
        assertThat(page.getByText("has 1 value: 8 KiB")).isVisible();
        tab.field("Bytes values").fill("512, 1,024, 2,048");
        tab.field("Kind").selectOption("gpu-p2p");
        assertThat(tab.field("Machine")).hasValue("hgx-a100");
        tab.field("Kind").selectOption("mpi-collective");
        tab.field("Name").fill("sent twice");
        tab.field("Name").press("Enter");
        assertThat(tab.find(REGION, "Submit")).containsText("3 points");

        loseAnswers("**/api/v1/jobs", 2);
        tab.find(BUTTON, "Run job").click();
        assertThat(page.getByText("No answer came")).isVisible();
        tab.find(BUTTON, "Run job").click();

        assertThat(page.locator("h1")).hasText("sent twice");
        assertThat(TestService.shared().get("jobs?q=twice+sent").ok().path("items"))
                .hasSize(1);
    }

    @Test
    void editsOutliveLeavingAndOneEditorCannotUndoAnother() {
        String contested = """
                {"name": "contested", "base": "ideal-cluster"}""";
        TestService.shared().post("machines", contested);
        tab.open("/machines/contested@1");
        tab.find(LINK, "Edit").click();
        tab.field("Description").fill("Mine.");
        tab.field("Description").press("Enter");
        page.goBack();
        tab.find(LINK, "Edit").click();
        assertThat(tab.field("Description")).hasValue("Mine.");
        assertThat(page.getByText("This will be version 2")).isVisible();

        page.route(
                "**/api/v1/machines?version=2",
                route -> {
                    TestService.shared().post("machines", contested);
                    route.resume();
                },
                new Page.RouteOptions().setTimes(1));
        tab.find(BUTTON, "Save machine").click();

        assertThat(page.getByText("since the latest is contested@2")).isVisible();
        assertThat(tab.find(BUTTON, "Save machine")).isDisabled();
        tab.assertAccessible();
        tab.field("Save this as its version 3").check();
        tab.find(BUTTON, "Save machine").click();
        assertThat(tab.field("Version")).hasValue("contested@3");
    }

    /** The server gets these requests, and the page hears nothing of them. */
    private void loseAnswers(String addresses, int times) {
        page.route(
                addresses,
                route -> {
                    route.fetch();
                    route.abort();
                },
                new Page.RouteOptions().setTimes(times));
    }
}
