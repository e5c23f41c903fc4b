package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Journeys that hold runs against each other, or against a model. */
class ComparingTest {
    private static final String FAST = "<i>fast</i> but far";

    private static Chromium browser;
    private static Page page;

    @BeforeAll
    static void open() {
        browser = new Chromium(TestService.shared().url());
        page = browser.page();
    }

    @AfterAll
    static void close() {
        browser.close();
    }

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
                .hasText(new String[] {"Worse", "Worse", "Worse"});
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
        assertThat(browser.chart("Time over 3 runs")).containsText("1 MiB");
    }

    @Test
    void aPastedLogGetsAVerdictAndItsCause() throws IOException {
        // Made with traffic over TCP. Without its heading, the log no longer says what ran where.
        String log = Files.readString(Path.of("../examples/logs/allreduce-slow.txt"));
        browser.open("/");
        browser.field("Benchmark log").fill(log.substring(log.lastIndexOf("#", log.indexOf("out-of-place"))));
        browser.find(BUTTON, "Import log").click();
        browser.field("Operation").fill("allreduce");
        browser.find(BUTTON, "Import log").click();
        browser.field("Nodes").fill("2");
        browser.field("Ranks per node").fill("8");
        browser.find(BUTTON, "Import log").click();
        assertThat(page.locator("h1")).hasText("Check measurements");
        browser.field("Machine").selectOption("hgx-h100");

        browser.find(BUTTON, "Check").click();

        Locator verdict = browser.find(REGION, "Verdict");
        assertThat(verdict.locator(".verdict")).hasText("Slower");
        assertThat(browser.chart("Measured against expected")).containsText("Measured (imported)");
        browser.assertAccessible();
        verdict.locator("li", new Locator.LocatorOptions().setHasText("Traffic over TCP"))
                .getByRole(BUTTON)
                .click();
        assertThat(verdict.locator(".verdict")).hasText("As expected");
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
