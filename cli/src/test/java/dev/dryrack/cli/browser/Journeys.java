package dev.dryrack.cli.browser;

import com.microsoft.playwright.Page;
import dev.dryrack.cli.TestService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Tests that share one browser, open on the shared service. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Journeys {
    Chromium browser;
    Page page;

    @BeforeAll
    void open() {
        browser = new Chromium(TestService.shared().url());
        page = browser.page();
    }

    @AfterAll
    void close() {
        browser.close();
    }
}
