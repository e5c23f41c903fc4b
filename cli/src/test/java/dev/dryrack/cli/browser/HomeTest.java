package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The questions that the home page leads with, each to its answer. */
class HomeTest extends Journeys {
    @Test
    void aFolderOfLogsGivesTheSlowHostsItsCauseAndAReport(@TempDir Path folder) throws IOException {
        String healthy = Files.readString(Path.of("../examples/logs/allreduce-healthy.txt"));
        String slow = Files.readString(Path.of("../examples/logs/allreduce-slow.txt"));
        Files.writeString(folder.resolve("a.log"), between(healthy, "gpu1", "gpu2"));
        // As PowerShell saves it.
        Files.writeString(folder.resolve("b.log"), between(healthy, "gpu3", "gpu4"), UTF_16);
        Files.writeString(
                folder.resolve("c.log"),
                "gpu9:1:1 [0] NCCL INFO Using network Socket\n" + between(slow, "gpu1", "gpu9"));
        Files.writeString(folder.resolve("notes.txt"), "Nothing here is a table.");
        browser.open("/");
        assertThat(browser.field("Benchmark log")).isVisible();
        browser.assertAccessible();

        browser.field("Open a folder").setInputFiles(folder);
        assertThat(page.getByText("notes.txt: found no table")).isVisible();
        browser.find(BUTTON, "Check only the 3 logs that were read").click();

        Locator verdict = browser.find(REGION, "Verdict");
        assertThat(verdict.locator(".verdict")).hasText("Slower");
        assertThat(page.getByText("Not read, and so not judged: notes.txt.").first())
                .isVisible();
        assertThat(browser.find(REGION, "Hosts").getByRole(BUTTON))
                .hasText(new String[] {"✕ gpu9", "✓ gpu1", "✓ gpu2", "✓ gpu3", "✓ gpu4"});
        assertThat(verdict.locator("blockquote").first()).containsText("Using network Socket");
        assertThat(browser.field("Measurements").locator("option:checked"))
                .containsText("c.log: nccl-tests allreduce on 2 nodes of 8 ranks (gpu1, gpu9)");
        assertThat(browser.chart("Measured against expected")).isVisible();
        assertThat(browser.download("Verdict", "Report")).content().contains("gpu9");
        browser.assertAccessible();
    }

    @Test
    void aTraceGivesItsTimelineAndIsTriedOnOtherHardware() {
        browser.open("/");
        browser.field("Upload a trace").setInputFiles(Path.of("../examples/traces/solver.txt"));
        assertThat(browser.chart("Timeline of point 0")).isVisible();
        browser.assertAccessible();

        browser.field("Try on another").selectOption("ideal-cluster");

        assertThat(page.locator("h1")).hasText("Replay of solver.txt on ideal-cluster");
        assertThat(browser.find(REGION, "Other hardware")).containsText("× that on generic-cluster@");
    }

    @Test
    void aPastedKernelGivesTheCostOfItsLines() {
        browser.open("/");
        browser.field("OpenCL kernel").fill("kernel void twice(global float *a) {\na[get_global_id(0)] *= 2;\n}");
        browser.find(BUTTON, "Cost its lines").click();

        assertThat(page.locator("tr.costly th")).hasText("2");
    }

    @Test
    void pricesAndAGoalGiveTheAnswerItsChartAndWhatItIsSensitiveTo() {
        // 1 us, and a megabyte at 12,500 bytes a microsecond: 81 us. With half the rate it is 161.
        TestService.shared().post("machines", """
        {"name": "half-rate", "base": "ideal-cluster", "overrides": {"network": {"link": {"bandwidth": "50 Gb/s"}}}}""");
        String workload = pingPong("""
        "spec": {"bytes": 1000000}""");
        browser.open("/");
        page.reload();
        browser.find(LINK, "Compare offers").click();
        browser.field("Start from").selectOption(workload);
        browser.field("Node price of ideal-cluster").fill("3,000");
        browser.field("Add a machine").selectOption("half-rate");
        browser.field("Node price of half-rate").fill("2000");
        browser.field("The most time").fill("100 us");
        browser.assertAccessible();
        browser.find(BUTTON, "Find the answer").click();

        assertThat(browser.find(REGION, "Answer").locator(".headline"))
                .containsText(Pattern.compile("ideal-cluster.*6,?000"));
        assertThat(browser.chart("Time against price")).containsText("at most 100 µs");
        browser.find(BUTTON, "What is point 0 sensitive to?").click();
        assertThat(browser.find(REGION, "Table of sensitivities")
                        .locator("tbody tr")
                        .first())
                .containsText(Pattern.compile("network.link.bandwidth.*-0.9[89]%"));
        browser.assertAccessible();
    }

    @Test
    void aPapersStudySetsItsClaimsBesideTheModel() {
        browser.open("/");
        browser.find(BUTTON, "Run the study after Gao et al.").click();

        assertThat(page.locator("li.tree").first()).containsText("Simulated:");
        browser.assertAccessible();
    }

    private static String between(String log, String first, String second) {
        return log.replace("node0", first).replace("node1", second);
    }
}
