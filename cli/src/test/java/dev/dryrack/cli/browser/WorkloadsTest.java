package dev.dryrack.cli.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.options.FilePayload;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Whole workloads in the dashboard, from the form to their views. */
class WorkloadsTest extends Journeys {
    @Test
    void aConfigurationBecomesATrainingStep() {
        String config = """
                {"num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336, "hidden_act": "silu",
                 "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 128256, "tie_word_embeddings": false}
                """;
        browser.open("/new");
        browser.field("Kind").selectOption("training");
        browser.field("Machine").selectOption("hgx-h100");
        browser.field("Open a Hugging Face config.json")
                .setInputFiles(new FilePayload("config.json", "application/json", config.getBytes(UTF_8)));
        assertThat(page.getByText("Took config.json: 8.03 billion weights.")).isVisible();
        browser.field("GPUs").fill("16");
        browser.field("Sequence").fill("4096");
        browser.field("Global batch").fill("64");
        browser.field("Layout").selectOption("best");

        browser.find(BUTTON, "Run job").click();

        assertThat(page.getByText("8.03 billion weights on 2 nodes")).isVisible();
        assertThat(browser.find(REGION, "Table of layouts")).containsText("Slower by");
        assertThat(browser.find(REGION, "Table of collectives")).containsText("reduce-scatter");
        browser.assertAccessible();
    }

    @Test
    void aTraceShowsWhatWasReadAndAssumed() {
        browser.open("/new");
        browser.field("Kind").selectOption("replay");
        browser.field("File").setInputFiles(Path.of("../examples/traces/solver.txt"));
        assertThat(page.getByText("Stored as")).isVisible();

        browser.find(BUTTON, "Run job").click();

        assertThat(page.getByText("SimGrid, in 1 file")).isVisible();
        assertThat(browser.find(REGION, "What was assumed")).containsText("runs at 1 Gop/s");
        browser.assertAccessible();
    }
}
