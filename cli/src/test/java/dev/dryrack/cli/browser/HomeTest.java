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
        tab.open("/");
        assertThat(tab.field("Benchmark log")).isVisible();
        tab.assertAccessible();

        tab.drop(folder, page.locator("h1"));
        assertThat(page.getByText("notes.txt: found no table")).isVisible();
        tab.find(BUTTON, "Check only the 3 logs that were read").click();

        Locator verdict = tab.find(REGION, "Verdict");
        assertThat(verdict.locator(".verdict")).hasText("Slower");
        assertThat(page.getByText("Not read, and so not judged: notes.txt.").first())
                .isVisible();
        assertThat(tab.find(REGION, "Hosts").getByRole(BUTTON))
                .hasText(new String[] {"✕ gpu9", "✓ gpu1", "✓ gpu2", "✓ gpu3", "✓ gpu4"});
        assertThat(verdict.locator("blockquote").first()).containsText("Using network Socket");
        assertThat(tab.field("Measurements").locator("option:checked"))
                .containsText("c.log: nccl-tests allreduce on 2 nodes of 8 ranks (gpu1, gpu9)");
        assertThat(tab.chart("Measured against expected")).isVisible();
        assertThat(tab.download("Verdict", "Report")).content().contains("gpu9");
        tab.assertAccessible();

        tab.open("/jobs?q=notes.txt");
        assertThat(page.locator(".jobs .verdict")).hasText("Slower");
    }

    @Test
    void aTraceGivesItsTimelineAndIsTriedOnOtherHardware() {
        tab.open("/");
        tab.field("Upload a trace").setInputFiles(Path.of("../examples/traces/solver.txt"));
        assertThat(tab.chart("Timeline of point 0")).isVisible();
        tab.assertAccessible();

        tab.field("Try on another").selectOption("ideal-cluster");

        assertThat(page.locator("h1")).hasText("Replay of solver.txt on ideal-cluster");
        assertThat(tab.find(REGION, "Other hardware")).containsText("× that on generic-cluster@");
    }

    @Test
    void aPastedKernelGivesTheCostOfItsLines() {
        tab.open("/");
        tab.field("OpenCL kernel").fill("kernel void twice(global float *a) {\na[get_global_id(0)] *= 2;\n}");
        tab.find(BUTTON, "Cost its lines").click();

        assertThat(page.locator("tr.costly th")).hasText("2");
    }

    @Test
    void aDroppedGraphGivesItsKeypoints(@TempDir Path folder) throws IOException {
        Path graph = Files.writeString(folder.resolve("corners.gdf"), """
                data frame = image:64,48,U008
                data least = scalar:FLOAT32,10
                data corners = array:KEYPOINT,100
                data thin = scalar:BOOL,1
                node org.khronos.openvx.fast_corners frame least thin corners
                """);
        tab.open("/");

        tab.drop(graph, tab.field("OpenCL kernel"));

        assertThat(tab.find(REGION, "Keypoints")).containsText("in 64 × 48");
    }

    @Test
    void pricesAndAGoalGiveTheAnswerItsChartAndWhatItIsSensitiveTo() {
        // 1 us, and a megabyte at 12,500 bytes a microsecond: 81 us. With half the rate it is 161.
        TestService.shared().post("machines", """
        {"name": "half-rate", "base": "ideal-cluster", "overrides": {"network": {"link": {"bandwidth": "50 Gb/s"}}}}""");
        String workload = pingPong("""
        "spec": {"bytes": 1000000}""");
        tab.open("/");
        page.reload();
        tab.find(LINK, "Compare offers").click();
        tab.field("Start from").selectOption(workload);
        tab.field("Node price of ideal-cluster").fill("3,000");
        tab.field("Add a machine").selectOption("half-rate");
        tab.field("Node price of half-rate").fill("2000");
        tab.field("The most time").fill("100 us");
        tab.assertAccessible();
        tab.find(BUTTON, "Find the answer").click();

        assertThat(tab.find(REGION, "Answer").locator(".headline"))
                .containsText(Pattern.compile("ideal-cluster.*6,?000"));
        assertThat(tab.chart("Time against price")).containsText("at most 100 µs");
        tab.find(BUTTON, "What is point 0 sensitive to?").click();
        assertThat(tab.find(REGION, "Table of sensitivities")
                        .locator("tbody tr")
                        .first())
                .containsText(Pattern.compile("network.link.bandwidth.*-0.9[89]%"));
        tab.assertAccessible();
    }

    @Test
    void aPapersStudySetsItsClaimsBesideTheModel() {
        tab.open("/");
        tab.find(BUTTON, "Run the study after Gao et al.").click();

        assertThat(page.locator("li.tree").first()).containsText("Simulated:");
        tab.assertAccessible();
    }

    private static String between(String log, String first, String second) {
        return log.replace("node0", first).replace("node1", second);
    }
}
