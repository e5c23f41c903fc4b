package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static com.microsoft.playwright.options.AriaRole.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Journeys through the dashboard, the API, the queue, a worker and PostgreSQL. */
class DashboardTest {
    private static final String NAME = "<b>Ping</b> & pong";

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
    void anExampleRunsToAChart() {
        openForm();
        page.locator(".gallery").getByText("ring against Rabenseifner").first().click();
        Locator count = browser.find(REGION, "Submit").locator("output");
        assertThat(count).hasText(Pattern.compile("^[\\d,]+ points$"));
        String points = count.textContent();

        browser.find(BUTTON, "Run job").click();

        assertThat(page.locator(".state")).hasText("Succeeded");
        assertThat(page.locator(".progress")).hasText(points);
        assertThat(page.locator(".chart svg")).isVisible();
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

        assertThat(browser.download("SVG")).content().contains("&lt;b&gt;Ping", "simulated", "1 MiB");
        assertThat(ImageIO.read(browser.download("PNG").toFile()).getWidth()).isEqualTo(1920);
        assertThat(Files.readAllLines(browser.download("CSV"))).hasSize(1 + 6);
        assertThat(browser.download("trace.json")).content().contains("traceEvents");

        browser.find(LINK, "Jobs").click();
        browser.field("Search").fill(NAME);
        assertThat(browser.find(TABLE, "Jobs").locator("tbody tr")).hasCount(1);
        browser.find(BUTTON, "Delete: " + NAME).click();
        browser.find(BUTTON, "Delete job").click();
        assertThat(page.getByText("No job matches")).isVisible();
    }

    private static void openForm() {
        browser.find(LINK, "New job").first().click();
        assertThat(page.locator("h1")).hasText("New job");
    }

    private static void describeAPingPong() {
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
        bandwidth.fill("200 Gb/s");
        assertThat(browser.find(REGION, "Submit")).containsText("6 points");
    }

    private static void clickTheLastMark() {
        assertThat(page.locator(".chart svg")).containsText("1 MiB");
        // Of the chart's paths, only the marks are placed by a transform.
        BoundingBox mark = page.locator(".chart svg path[transform]").last().boundingBox();
        page.mouse().click(mark.x + mark.width / 2, mark.y + mark.height / 2);
    }
}
