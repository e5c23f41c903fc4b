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
import org.junit.jupiter.api.Test;

/** Journeys that hold runs against each other, or against a model. */
class ComparingTest extends Journeys {
    private static final String FAST = "<i>fast</i> but far";

    @Test
    void threeRunsAreComparedAndFollowedAsATrend() throws IOException {
        pingPong("usual", "100 Gb/s", "0.5 us");
        pingPong("half of everything", "50 Gb/s", "1 us");
        pingPong(FAST, "400 Gb/s", "5 us");
        browser.open("/jobs?label=browser:links");
        for (String name : List.of("usual", "half of everything", FAST)) {
            browser.field("Tick: " + name).check();
        }
        browser.assertAccessible();

        browser.find(REGION, "Ticked runs").getByText("Compare").last().click();

        assertThat(browser.find(REGION, "Verdict").locator(".verdict"))
                .hasText(new String[] {"Worse", "Worse", "Mixed"});
        assertThat(browser.find(REGION, "Table of differences")).containsText("400 Gb/s");
        // A takes 1 us + bytes / 12,500 and C 10 us + bytes / 50,000, which are equal at 150,000 bytes.
        assertThat(browser.find(REGION, "Crossovers"))
                .containsText("A is better below, and C above. Interpolated between 64 KiB and 256 KiB");
        assertThat(Files.readAllLines(browser.download("Ratio to the reference", "CSV")))
                .filteredOn(line -> line.startsWith("B"))
                .hasSize(6)
                .allSatisfy(line -> assertThat(Double.parseDouble(line.replaceAll(".*,", "")))
                        .isBetween(1.999, 2.001));
        browser.chart("Time").hover();
        assertThat(browser.chart("Time").locator(".tooltip")).containsText(FAST);
        browser.assertAccessible();

        browser.find(BUTTON, "Make B the reference").click();
        page.reload();
        assertThat(browser.find(REGION, "Verdict").locator("li").nth(1)).containsText("Better");

        browser.find(LINK, "Trend").click();
        browser.field("Label").fill("browser:links");
        assertThat(browser.chart("Time over 3 runs")).containsText("1 KiB");
    }

    @Test
    void aPastedLogGetsAVerdictAndItsCause() throws IOException {
        // Made with traffic over TCP. Without its heading, the log no longer says where it ran.
        String log = Files.readString(Path.of("../examples/logs/allreduce-slow.txt"));
        browser.open("/");
        browser.field("Benchmark log").fill(log.substring(log.lastIndexOf("#", log.indexOf("out-of-place"))));
        browser.find(BUTTON, "Check").click();
        browser.field("Nodes").fill("2");
        browser.field("Ranks per node").fill("8");
        browser.find(BUTTON, "Go on").click();
        assertThat(page.locator("h1")).hasText("Check measurements");
        assertThat(page.getByText("This is only a suggestion")).isVisible();
        browser.field("Machine").selectOption("hgx-h100");

        browser.find(BUTTON, "Check").click();

        Locator verdict = browser.find(REGION, "Verdict");
        assertThat(verdict.locator(".verdict")).hasText("Slower");
        // The log's last row has 5424458 us.
        assertThat(verdict).containsText("5.42 s was measured");
        assertThat(browser.chart("Measured against expected")).containsText("Measured (imported)");
        browser.assertAccessible();
        verdict.locator("li", new Locator.LocatorOptions().setHasText("Traffic over TCP"))
                .getByRole(BUTTON)
                .click();
        assertThat(verdict.locator(".verdict")).hasText("As expected");
    }

    @Test
    void aCalibrationLeadsToAPredictionBeyondItsLargestRun() {
        browser.open("/check?machine=ideal-cluster&jobs=" + allreduce(2, 2.5) + "," + allreduce(8, 7.5));
        browser.field("Save it as").fill("fitted in a browser");
        browser.find(BUTTON, "Calibrate").click();

        assertThat(browser.find(REGION, "Calibration")).containsText("fitted in a browser@1");
        assertThat(browser.field("Nodes")).hasValue("32");
        browser.assertAccessible();
        browser.find(BUTTON, "Predict").click();

        assertThat(page.locator("h1")).hasText("Prediction of allreduce on 32 nodes");
        assertThat(page.locator(".state")).hasText("Succeeded");
    }

    private static String allreduce(int nodes, double microseconds) {
        return imported("ranksPerNode=1&nodes=" + nodes, osu("Allreduce", microseconds, microseconds, microseconds));
    }

    private static void pingPong(String name, String bandwidth, String latency) {
        TestService.shared().run("""
                {"name": "%s", "kind": "mpi-collective", "machine": "ideal-cluster", "labels": {"browser": "links"},
                 "overrides": {"network": {"link": {"bandwidth": "%s", "latency": "%s"}}},
                 "spec": {"operation": "pingpong", "nodes": 2},
                 "sweep": {"spec.bytes": {"from": "1 KiB", "to": "1 MiB", "factor": 4}}}
                """.formatted(name, bandwidth, latency));
    }
}
