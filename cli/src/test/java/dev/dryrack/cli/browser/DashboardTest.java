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
        tab.open("/examples");
        Locator run = tab.find(BUTTON, "Run: Ring against Rabenseifner at 4:1");
        assertThat(run).isVisible();
        tab.assertAccessible();

        run.click();

        assertThat(page.locator(".state")).hasText("Succeeded");
        // Two algorithms, and the 15 powers of two from 1 KiB to 16 MiB.
        assertThat(page.locator(".progress")).hasText("30 points");
        assertThat(tab.chart("Time by bytes")).containsText("rabenseifner");
        tab.field("Chart").selectOption("heat map");
        assertThat(tab.chart("Time by algorithm and bytes")).containsText("rabenseifner");
        tab.assertAccessible();
    }

    @Test
    void aJobGoesFromAnEmptyFormToAnExplainedPoint() throws IOException {
        openForm();
        describeAPingPong();
        tab.find(BUTTON, "Run job").click();
        assertThat(page.locator("h1")).hasText(NAME);
        assertThat(page.locator(".state")).hasText("Succeeded");
        assertThat(tab.find(TABLE, "Points").locator("tbody tr")).hasCount(6);

        clickTheLastMark();
        // Two links of 0.5 us, and 2^20 bytes at the overridden 25 GB/s: 1 + 41.94 us.
        assertThat(tab.find(REGION, "Point 5")).containsText("42.94 µs");
        page.reload();
        assertThat(tab.find(REGION, "Point 5")).containsText("Where the time goes");

        assertThat(tab.download("Time by bytes", "SVG")).content().contains("&lt;b&gt;Ping", "simulated", "1 MiB");
        assertThat(ImageIO.read(tab.download("Time by bytes", "PNG").toFile()).getWidth())
                .isEqualTo(1920);
        assertThat(Files.readAllLines(tab.download("Time by bytes", "CSV"))).hasSize(1 + 6);
        assertThat(tab.download("Point 5", "trace.json")).content().contains("traceEvents");
        assertThat(tab.chart("Timeline of point 5")).isVisible();

        tab.find(LINK, "Runs").click();
        tab.field("Search").fill(NAME);
        assertThat(tab.find(TABLE, "Runs").locator("tbody tr")).hasCount(1);
        tab.find(BUTTON, "Delete: " + NAME).click();
        tab.find(BUTTON, "Delete job").click();
        assertThat(page.getByText("No run matches")).isVisible();
    }

    @Test
    void aRunvxGraphAndAPictureGiveFusedGroupsAndPictures() {
        openForm();
        tab.field("Kind").selectOption("openvx");
        String graph = """
                data frame = image:64,64,U008
                data blur = virtual-image:0,0,U008
                data negative = image:64,64,U008
                node org.khronos.openvx.gaussian_3x3 frame blur
                node org.khronos.openvx.not blur negative
                """;
        tab.field("Use a picture as the first input").setInputFiles(Path.of("../examples/pictures/board.png"));
        assertThat(page.getByText("Took board.png.")).isVisible();
        tab.field("Open a runvx graph")
                .setInputFiles(new FilePayload("graph.gdf", "text/plain", graph.getBytes(UTF_8)));
        assertThat(page.getByText("Took graph.gdf.")).isVisible();

        tab.find(BUTTON, "Run job").click();

        assertThat(tab.find(REGION, "Table of groups")).containsText("gaussian_3x3, not");
        assertThat(page.getByText("the picture for frame is 640x").first()).isVisible();
        assertThat(page.getByAltText("The output negative")).hasJSProperty("naturalWidth", 64);
    }

    @Test
    void aKernelsSourceShowsItsCostliestLine() {
        String id = TestService.shared().run(Json.parse("""
                {"kind": "opencl", "machine": "tesla-k40", "spec": {
                  "benchmark": "custom", "globalSize": [1048576], "arguments": [{"elements": 33554432}],
                  "source": "// <b>Scattered</b>\\nkernel void k(global float *a) {\\na[32 * get_global_id(0)] = 1;\\n}"}}"""));
        tab.open("/jobs/" + id);

        Locator source = tab.find(TABLE, "The source, with each line's share of the time");
        assertThat(source).containsText("// <b>Scattered</b>");
        assertThat(source.locator("tr.costly th")).hasText("3");
        assertThat(source.locator("tr.costly")).containsText("The store to 'a' is not coalesced");
        tab.assertAccessible();
    }

    @Test
    void aMachineIsEditedAndShowsWhatChanged() {
        tab.open("/machines");
        tab.find(LINK, "generic-cluster").click();
        assertThat(tab.find(REGION, "The network")).containsText("spine 19");
        tab.assertAccessible();

        tab.find(LINK, "Edit").click();
        page.locator("summary[id='field/overrides/network']").click();
        page.locator("summary[id='field/overrides/network/topology']").click();
        tab.field("Spines").fill("5");
        tab.field("Name").fill("thin tree");
        tab.find(BUTTON, "Save machine").click();

        assertThat(page.locator("h1")).hasText("thin tree");
        assertThat(tab.find(REGION, "Table of differences").locator("td"))
                .containsText(new String[] {"network.topology.spines", "20", "5"});
        assertThat(tab.find(REGION, "The network")).containsText("oversubscription of 4:1");
    }

    private void openForm() {
        tab.open("/jobs");
        tab.find(LINK, "New job").first().click();
        assertThat(page.locator("h1")).hasText("New job");
    }

    private void describeAPingPong() {
        tab.field("Kind").selectOption("mpi-collective");
        tab.field("Machine").selectOption("ideal-cluster");
        tab.field("Name").fill(NAME);
        tab.field("Operation").selectOption("pingpong");
        tab.field("Nodes").fill("2");

        tab.find(BUTTON, "Sweep bytes").click();
        tab.field("Bytes values").fill("1 KiB, 1 MiB");
        tab.field("Range").check();
        tab.field("Bytes factor").fill("4");

        page.locator("summary[id='field/overrides']").click();
        page.locator("summary[id='field/overrides/network']").click();
        page.locator("summary[id='field/overrides/network/link']").click();
        Locator bandwidth = tab.field("Bandwidth").first();
        bandwidth.fill("200");
        assertThat(bandwidth).hasAttribute("aria-invalid", "true");
        assertThat(bandwidth).hasAccessibleDescription(Pattern.compile("Gb/s"));
        tab.assertAccessible();
        bandwidth.fill("200 Gb/s");
        assertThat(tab.find(REGION, "Submit")).containsText("6 points");
    }

    private void clickTheLastMark() {
        Locator chart = tab.chart("Time by bytes");
        assertThat(chart).containsText("1 MiB");
        // Of the chart's paths, only the marks are placed by a transform.
        BoundingBox mark = chart.locator("path[transform]").last().boundingBox();
        page.mouse().click(mark.x + mark.width / 2, mark.y + mark.height / 2);
    }
}
