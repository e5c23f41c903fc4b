package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A page says which run it shows, and draws what is there. */
class TrueChartsTest extends Journeys {
    @Test
    void aRunKeepsItsMachinesVersion() {
        String versioned = """
                {"name": "versioned", "base": "ideal-cluster"}""";
        TestService.shared().post("machines", versioned);
        String id = pingPong("""
                "machine": "versioned", "overrides": {"network": {"link": {"latency": "2 us"}}}""");
        TestService.shared().post("machines", versioned);

        tab.open("/jobs/" + id);
        assertThat(page.locator(".job-facts")).containsText("versioned@1with network.link.latency 2 us");
        tab.find(LINK, "Run again").click();

        assertThat(tab.field("Machine")).hasValue("versioned@1");
        tab.find(BUTTON, "Use version 2").click();
        assertThat(tab.field("Machine")).hasValue("versioned@2");
    }

    @Test
    void aTrendHasASeriesForEachWorkloadByItsDatesAndLeadsWithWhatChanged() {
        for (int night : List.of(3, 1, 5, 2, 4)) {
            // On the third night the sizes from 128 MiB take twice as long.
            double[] times = IntStream.range(0, 31)
                    .mapToDouble(size -> night == 3 && size >= 27 ? 20.5 : 10.25)
                    .toArray();
            imported(
                    "nodes=2&ranksPerNode=1&label=suite:+nightly&file=run-2026-03-0" + night + ".log",
                    osu("Allreduce", times));
            imported("nodes=2&ranksPerNode=1&label=suite:nightly", osu("All-to-All Personalized Exchange", 1.5));
        }

        tab.open("/trend?label=nightly");

        String workload = "mpi-collective, operation allreduce";
        assertThat(tab.chart("Mean time over 5 runs: " + workload)).containsText(Pattern.compile("1 GiB"));
        Locator runs = tab.find(REGION, "Table of runs: " + workload).locator("tbody tr");
        assertThat(runs.nth(2)).containsText(Pattern.compile("2026-03-03.*20.5 µs\\s*Worse 2× at 4 of 31 points"));
        assertThat(runs.nth(3)).containsText("No step");
        assertThat(tab.chart("Mean time over 5 runs: mpi-collective, operation alltoall"))
                .isVisible();
        tab.assertAccessible();

        String slowNight =
                runs.nth(2).getByRole(LINK).first().getAttribute("href").replaceAll(".*/", "");
        TestService.shared().call("PUT", "baselines/slow-night", "{\"job\": \"" + slowNight + "\"}");
        page.reload();
        tab.field("Against").selectOption("slow-night");
        assertThat(runs.locator(".verdict")).hasText(new String[] {"Better", "Better", "Same", "Better", "Better"});
        assertThat(page.getByText("The baseline slow-night is not of this workload"))
                .isVisible();
    }

    @Test
    void aSweepOverBytesLinesUpWithAnImportAndAnotherCollectiveIsNoRival() throws IOException {
        String log = imported("", Files.readString(Path.of("../examples/logs/allreduce-healthy.txt")));
        String request = """
                {"kind": "mpi-collective", "machine": "hgx-h100", "spec": {"operation": "%s", "library": "nccl", "nodes": 2},
                 "sweep": {"spec.bytes": [2048, 8192]}}""";
        String allreduce = TestService.shared().run(request.formatted("allreduce"));
        String allgather = TestService.shared().run(request.formatted("allgather"));

        // An allgather's blocks of 2 KiB and 8 KiB on 16 ranks are the log's 32 KiB and 128 KiB.
        assertThat(TestService.shared()
                        .get("comparisons?metric=busBandwidth&jobs=" + log + "," + allgather)
                        .ok()
                        .path("rows")
                        .valueStream()
                        .filter(row -> row.at("/values/1").isNumber())
                        .map(row -> row.at("/params/spec.totalBytes").asInt()))
                .containsExactly(32768, 131072);
        tab.open("/compare?jobs=" + log + "," + allreduce + "," + allgather);
        assertThat(tab.find(REGION, "Verdict").locator("li").last()).containsText("Another task");
        tab.field("Metric").selectOption("busBandwidth");
        assertThat(tab.chart("Bus bandwidth")).containsText("B (simulated)");
        assertThat(tab.find(REGION, "Table of differences")).not().containsText("ranksPerNode");
    }

    @Test
    void aMissedRequirementIsToldAndDrawnAndADownloadSaysWhatItShows() {
        // 1 us, and the bytes at 12,500 or 25,000 a microsecond.
        String id = pingPong("""
                "require": {"time": {"max": "8 us"}},
                "sweep": {"overrides.network.link.bandwidth": ["200Gbps", "100Gbps"], "spec.bytes": [12500, 125000]}""");
        tab.open("/jobs/" + id);

        assertThat(page.locator(".state")).containsText("Requirements missed");
        assertThat(tab.find(REGION, "Requirements"))
                .containsText(Pattern.compile("1 of 4 points misses time at most 8 µs.*100Gbps.*time is 11 µs"));
        assertThat(tab.chart("Time by bytes")).containsText("at most 8 µs");
        tab.field("Link bandwidth").selectOption("100Gbps");
        assertThat(tab.download("Time by bytes", "SVG"))
                .content()
                .contains("100Gbps", "ideal-cluster@1")
                .doesNotContain("200Gbps");
        tab.field("Across").selectOption("overrides.network.link.bandwidth");
        assertThat(tab.field("Log x")).isChecked();

        tab.open("/jobs?q=" + id);
        assertThat(page.locator(".jobs .state")).hasText("Requirements missed");
    }

    @Test
    void aPointThatTheChartLeavesOutStillOpens() {
        String id = pingPong("""
                "sweep": {"spec.bytes": {"from": 1, "to": 8000, "step": 1}}""");
        var drawn = TestService.shared()
                .get("jobs/" + id + "/result?sample=2000")
                .ok()
                .path("points")
                .valueStream()
                .map(point -> point.path("index").asInt())
                .toList();
        int index = IntStream.range(1000, 8000)
                .filter(i -> !drawn.contains(i))
                .findFirst()
                .orElseThrow();

        tab.open("/jobs/" + id + "?point=" + index);

        assertThat(tab.find(REGION, "Point " + index)).isVisible();
    }
}
