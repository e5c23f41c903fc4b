package dev.dryrack.cli.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import dev.dryrack.schema.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A tab that is open on the dashboard. Closing it fails if a script threw or the page left its host. */
final class Tab implements AutoCloseable {
    private static final String SERIOUS_FINDINGS = """
            async () => (await axe.run({resultTypes: ["violations"], iframes: false})).violations
                .filter(({impact}) => impact === "serious" || impact === "critical")
                .map(({id, nodes}) => `${id}: ${nodes[0].html}`)""";

    private final String url;
    private final Page page = Chromium.newPage();
    private final List<String> faults = new ArrayList<>();

    Tab(String url) {
        this.url = url;
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().replaceFirst("^blob:", "").startsWith(url + "/")) {
                faults.add("asked another host for " + request.url());
            }
        });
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

    /** Drags a file or a folder in from the desktop, which no script in the page could feign. */
    void drop(Path dragged, Locator target) {
        BoundingBox box = target.boundingBox();
        CDPSession session = page.context().newCDPSession(page);
        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            String event = """
                    {"type": "%s", "x": %s, "y": %s, "data": {"items": [], "files": [%s], "dragOperationsMask": 1}}""".formatted(
                            type,
                            box.x + 5,
                            box.y + 5,
                            Json.tree(dragged.toAbsolutePath().toString()));
            session.send(
                    "Input.dispatchDragEvent", JsonParser.parseString(event).getAsJsonObject());
        }
        session.detach();
    }

    /** Fails on any serious finding of axe on the page as it stands. */
    void assertAccessible() {
        if (page.evaluate("typeof axe").equals("undefined")) {
            page.evaluate(AxeBuilder.getAxeScript());
        }
        assertThat((List<?>) page.evaluate(SERIOUS_FINDINGS)).isEmpty();
    }

    @Override
    public void close() {
        page.close();
        assertThat(faults).isEmpty();
    }
}
