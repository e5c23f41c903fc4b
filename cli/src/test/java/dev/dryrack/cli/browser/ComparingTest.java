package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static com.microsoft.playwright.options.AriaRole.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Journeys that hold runs against each other, or against a model. */
class ComparingTest extends Journeys {
    private static final String BAND = "path[fill-opacity='0.16']";
    private static final String FAST = "<i>fast</i> but far";

    @Test
    void threeRunsAreComparedAndFollowedAsATrend() throws IOException {
        pingPong("usual", "100 Gb/s", "0.5 us");
        pingPong("half of everything", "50 Gb/s", "1 us");
        pingPong(FAST, "400 Gb/s", "5 us");
        tab.open("/jobs?label=browser:links");
        for (String name : List.of("usual", "half of everything", FAST)) {
            tab.field("Tick: " + name).check();
        }
        tab.assertAccessible();

        tab.find(REGION, "Ticked runs").getByText("Compare").last().click();

        assertThat(tab.find(REGION, "Verdict").locator(".verdict")).hasText(new String[] {"Worse", "Worse", "Mixed"});
        assertThat(tab.find(REGION, "Table of differences")).containsText("400 Gb/s");
        // A takes 1 us + bytes / 12,500 and C 10 us + bytes / 50,000, which are equal at 150,000 bytes.
        assertThat(tab.find(REGION, "Crossovers"))
                .containsText("A is better below, and C above. Interpolated between 64 KiB and 256 KiB");
        assertThat(Files.readAllLines(tab.download("Ratio to the reference", "CSV")))
                .filteredOn(line -> line.startsWith("B"))
                .hasSize(6)
                .allSatisfy(line -> assertThat(Double.parseDouble(line.replaceAll(".*,", "")))
                        .isBetween(1.999, 2.001));
        tab.chart("Time").hover();
        assertThat(tab.chart("Time").locator(".tooltip")).containsText(FAST);
        tab.assertAccessible();

        tab.find(BUTTON, "Make B the reference").click();
        page.reload();
        assertThat(tab.find(REGION, "Verdict").locator("li").nth(1)).containsText("Better");

        tab.find(LINK, "Trend").click();
        tab.field("Label").fill("browser:links");
        assertThat(tab.chart("Time over 3 runs")).containsText("1 KiB");
    }

    @Test
    void aPastedLogGetsAVerdictAndItsCause() throws IOException {
        // Made with traffic over TCP. Without its heading, the log no longer says where it ran.
        String log = Files.readString(Path.of("../examples/logs/allreduce-slow.txt"));
        tab.open("/");
        tab.field("Benchmark log").fill(log.substring(log.lastIndexOf("#", log.indexOf("out-of-place"))));
        tab.find(BUTTON, "Check").click();
        tab.field("Nodes").fill("2");
        tab.field("Ranks per node").fill("8");
        tab.find(BUTTON, "Go on").click();
        assertThat(page.locator("h1")).hasText("Check measurements");
        assertThat(page.getByText("This is only a suggestion")).isVisible();
        tab.field("Machine").selectOption("hgx-h100");

        tab.find(BUTTON, "Check").click();

        Locator verdict = tab.find(REGION, "Verdict");
        assertThat(verdict.locator(".verdict")).hasText("Slower");
        // The log's last row has 5424458 us.
        assertThat(verdict).containsText("5.42 s was measured");
        assertThat(tab.chart("Measured against expected")).containsText("Measured (imported)");
        tab.assertAccessible();
        verdict.locator("li", new Locator.LocatorOptions().setHasText("Traffic over TCP"))
                .getByRole(BUTTON)
                .click();
        assertThat(verdict.locator(".verdict")).hasText("As expected");
    }

    @Test
    void aCalibrationLeadsToAPredictionThatShowsItsBandEverywhere() throws IOException {
        String largest = allreduce(8, 7.5);
        tab.open("/check?machine=ideal-cluster&jobs=" + allreduce(2, 2.5) + "," + largest);
        tab.field("Save it as").fill("fitted in a browser");
        tab.find(BUTTON, "Calibrate").click();

        assertThat(tab.find(REGION, "Calibration")).containsText("fitted in a browser@1");
        assertThat(tab.field("Nodes")).hasValue("32");
        tab.assertAccessible();
        tab.find(BUTTON, "Predict").click();

        assertThat(page.locator("h1")).hasText("Prediction of allreduce on 32 nodes");
        assertThat(page.locator(".state")).hasText("Succeeded");
        String id = page.url().replaceAll(".*/", "");
        JsonNode point =
                TestService.shared().get("jobs/" + id + "/points/0").ok().path("metrics");
        double low = point.path("meanTime").asDouble() * point.path("bandLow").asDouble();

        assertThat(tab.chart("Time by bytes").locator(BAND)).hasCount(1);
        assertThat(tab.find(TABLE, "Points")).containsText(Pattern.compile("\\d to [\\d.]+ µs"));
        assertThat(tab.download("Time by bytes", "CSV")).content().contains("bandLow");

        tab.open("/compare?jobs=" + largest + "," + id);
        assertThat(tab.chart("Mean time").locator(BAND)).hasCount(1);
        assertThat(tab.chart("Ratio to the reference").locator(BAND)).hasCount(1);
        assertThat(tab.download("Mean time", "CSV")).content().contains("Low,High", "," + low + ",");

        var again = (ObjectNode) TestService.shared().get("jobs/" + id).ok().path("request");
        again.putObject("labels").put("browser", "predicted");
        TestService.shared().run(again);
        TestService.shared().run(again);
        tab.open("/trend?label=browser:predicted");
        assertThat(tab.chart("Time over 2 runs").locator(BAND)).hasCount(3);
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
