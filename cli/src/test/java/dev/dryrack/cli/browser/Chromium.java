package dev.dryrack.cli.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The machine's own Chromium, open on the dashboard. Closing it fails if a script threw or the page left its host. */
final class Chromium implements AutoCloseable {
    private static final List<String> PROGRAMS = List.of("chromium", "chromium-browser", "google-chrome");
    private static final List<String> ARGUMENTS = List.of(
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");
    private static final int PATIENCE_MS = 60_000;

    private final String url;
    private final Playwright playwright;
    private final Page page;
    private final List<String> faults = new ArrayList<>();

    Chromium(String url) {
        this.url = url;
        var launch =
                new BrowserType.LaunchOptions().setExecutablePath(program()).setArgs(ARGUMENTS);
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        page = playwright.chromium().launch(launch).newPage(new Browser.NewPageOptions().setViewportSize(1366, 900));
        page.setDefaultTimeout(PATIENCE_MS);
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        page.route(address -> !address.startsWith(url + "/"), route -> {
            faults.add("asked another host for " + route.request().url());
            route.abort();
        });
        open("/");
    }

    private static Path program() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> PROGRAMS.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("The browser tests need one of " + PROGRAMS + " on PATH."));
    }

    /** Goes to one of the dashboard's addresses, such as {@code /jobs}. */
    void open(String address) {
        page.navigate(url + "/#" + address);
    }

    Page page() {
        return page;
    }

    /** An element as a screen reader would find it. */
    Locator find(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    /** The chart in the card of this title. */
    Locator chart(String title) {
        return find(AriaRole.REGION, title).locator(".chart");
    }

    /** Presses a card's download button, and gives the file. */
    Path download(String card, String label) {
        Locator button = find(AriaRole.REGION, card).getByLabel("Download " + label);
        return page.waitForDownload(button::click).path();
    }

    /** Fails on any serious finding of axe on the page as it stands. */
    void assertAccessible() {
        assertThat(new AxeBuilder(page).setLegacyMode(true).analyze().getViolations())
                .filteredOn(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
                .map(rule -> rule.getId() + ": " + rule.getNodes().get(0).getHtml())
                .isEmpty();
    }

    @Override
    public void close() {
        playwright.close();
        assertThat(faults).isEmpty();
    }
}
