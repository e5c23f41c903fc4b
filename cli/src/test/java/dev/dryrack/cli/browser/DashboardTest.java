package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static com.microsoft.playwright.options.AriaRole.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.FilePayload;
import dev.dryrack.cli.TestService;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Journeys through the dashboard, the API, the queue, a worker and PostgreSQL. */
class DashboardTest extends Journeys {
    private static final String NAME = "<b>Ping</b> & pong";

    @Test
    void anExampleRunsToAChart() {
        browser.open("/examples");
        Locator run = browser.find(BUTTON, "Run: Ring against Rabenseifner at 4:1");
        assertThat(run).isVisible();
        browser.assertAccessible();

        run.click();

        assertThat(page.locator(".state")).hasText("Succeeded");
        // Two algorithms, and the 15 powers of two from 1 KiB to 16 MiB.
        assertThat(page.locator(".progress")).hasText("30 points");
        assertThat(browser.chart("Time by bytes")).containsText("rabenseifner");
        browser.field("Chart").selectOption("heat map");
        assertThat(browser.chart("Time by algorithm and bytes")).containsText("rabenseifner");
        browser.assertAccessible();
    }

    @Test
    void aJobGoesFromAnEmptyFormToAnExplainedPoint() throws IOException {
        openForm();
        describeAPingPong();
        browser.find(BUTTON, "Run job").click();
        assertThat(page.locator("h1")).hasText(NAME);
        assertThat(page.locator(".state")).hasText("Succeeded");
        assertThat(browser.find(TABLE, "Points").locator("tbody tr")).hasCount(6);

        clickTheLastMark();
        // Two links of 0.5 us, and 2^20 bytes at the overridden 25 GB/s: 1 + 41.94 us.
        assertThat(browser.find(REGION, "Point 5")).containsText("42.94 µs");
        page.reload();
        assertThat(browser.find(REGION, "Point 5")).containsText("Where the time goes");

        assertThat(browser.download("Time by bytes", "SVG")).content().contains("&lt;b&gt;Ping", "simulated", "1 MiB");
        assertThat(ImageIO.read(browser.download("Time by bytes", "PNG").toFile())
                        .getWidth())
                .isEqualTo(1920);
        assertThat(Files.readAllLines(browser.download("Time by bytes", "CSV"))).hasSize(1 + 6);
        assertThat(browser.download("Point 5", "trace.json")).content().contains("traceEvents");
        assertThat(browser.chart("Timeline of point 5")).isVisible();

        browser.find(LINK, "Runs").click();
        browser.field("Search").fill(NAME);
        assertThat(browser.find(TABLE, "Runs").locator("tbody tr")).hasCount(1);
        browser.find(BUTTON, "Delete: " + NAME).click();
        browser.find(BUTTON, "Delete job").click();
        assertThat(page.getByText("No run matches")).isVisible();
    }

    @Test
    void aRunvxGraphAndAPictureGiveFusedGroupsAndPictures() {
        openForm();
        browser.field("Kind").selectOption("openvx");
        String graph = """
                data frame = image:64,64,U008
                data blur = virtual-image:0,0,U008
                data negative = image:64,64,U008
                node org.khronos.openvx.gaussian_3x3 frame blur
                node org.khronos.openvx.not blur negative
                """;
        browser.field("Use a picture as the first input").setInputFiles(Path.of("../examples/pictures/board.png"));
        assertThat(page.getByText("Took board.png.")).isVisible();
        browser.field("Open a runvx graph")
                .setInputFiles(new FilePayload("graph.gdf", "text/plain", graph.getBytes(UTF_8)));
        assertThat(page.getByText("Took graph.gdf.")).isVisible();

        browser.find(BUTTON, "Run job").click();

        assertThat(browser.find(REGION, "Table of groups")).containsText("gaussian_3x3, not");
        assertThat(page.getByText("the picture for frame is 640x").first()).isVisible();
        assertThat(page.getByAltText("The output negative")).hasJSProperty("naturalWidth", 64);
    }

    @Test
    void aKernelsSourceShowsItsCostliestLine() {
        String id = TestService.shared().run(Json.parse("""
                {"kind": "opencl", "machine": "tesla-k40", "spec": {
                  "benchmark": "custom", "globalSize": [1048576], "arguments": [{"elements": 33554432}],
                  "source": "// <b>Scattered</b>\\nkernel void k(global float *a) {\\na[32 * get_global_id(0)] = 1;\\n}"}}"""));
        browser.open("/jobs/" + id);

        Locator source = browser.find(TABLE, "The source, with each line's share of the time");
        assertThat(source).containsText("// <b>Scattered</b>");
        assertThat(source.locator("tr.costly th")).hasText("3");
        assertThat(source.locator("tr.costly")).containsText("The store to 'a' is not coalesced");
        browser.assertAccessible();
    }

    @Test
    void aMachineIsEditedAndShowsWhatChanged() {
        browser.open("/machines");
        browser.find(LINK, "generic-cluster").click();
        assertThat(browser.find(REGION, "The network")).containsText("spine 19");
        browser.assertAccessible();

        browser.find(LINK, "Edit").click();
        page.locator("summary[id='field/overrides/network']").click();
        page.locator("summary[id='field/overrides/network/topology']").click();
        browser.field("Spines").fill("5");
        browser.field("Name").fill("thin tree");
        browser.find(BUTTON, "Save machine").click();

        assertThat(page.locator("h1")).hasText("thin tree");
        assertThat(browser.find(REGION, "Table of differences").locator("td"))
                .containsText(new String[] {"network.topology.spines", "20", "5"});
        assertThat(browser.find(REGION, "The network")).containsText("oversubscription of 4:1");
    }

    private void openForm() {
        browser.find(LINK, "New job").first().click();
        assertThat(page.locator("h1")).hasText("New job");
    }

    private void describeAPingPong() {
        browser.field("Kind").selectOption("mpi-collective");
        browser.field("Machine").selectOption("ideal-cluster");
        browser.field("Name").fill(NAME);
        browser.field("Operation").selectOption("pingpong");
        browser.field("Nodes").fill("2");

        browser.find(BUTTON, "Sweep bytes").click();
        browser.field("Bytes values").fill("1 KiB, 1 MiB");
        browser.field("Range").check();
        browser.field("Bytes factor").fill("4");

        page.locator("summary[id='field/overrides']").click();
        page.locator("summary[id='field/overrides/network']").click();
        page.locator("summary[id='field/overrides/network/link']").click();
        Locator bandwidth = browser.field("Bandwidth").first();
        bandwidth.fill("200");
        assertThat(bandwidth).hasAttribute("aria-invalid", "true");
        assertThat(bandwidth).hasAccessibleDescription(Pattern.compile("Gb/s"));
        browser.assertAccessible();
        bandwidth.fill("200 Gb/s");
        assertThat(browser.find(REGION, "Submit")).containsText("6 points");
    }

    private void clickTheLastMark() {
        Locator chart = browser.chart("Time by bytes");
        assertThat(chart).containsText("1 MiB");
        // Of the chart's paths, only the marks are placed by a transform.
        BoundingBox mark = chart.locator("path[transform]").last().boundingBox();
        page.mouse().click(mark.x + mark.width / 2, mark.y + mark.height / 2);
    }
}
