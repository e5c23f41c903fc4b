package dev.dryrack.cli.browser;

import static org.assertj.core.api.Assertions.assertThat;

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

    private final Playwright playwright;
    private final Page page;
    private final List<String> faults = new ArrayList<>();

    Chromium(String url) {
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
        page.navigate(url + "/");
    }

    private static Path program() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> PROGRAMS.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("The browser tests need one of " + PROGRAMS + " on PATH."));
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

    /** Presses a download button, and gives the file. */
    Path download(String label) {
        return page.waitForDownload(find(AriaRole.BUTTON, "Download " + label)::click)
                .path();
    }

    @Override
    public void close() {
        playwright.close();
        assertThat(faults).isEmpty();
    }
}
