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
        tab.open("/new");
        tab.field("Kind").selectOption("training");
        tab.field("Machine").selectOption("hgx-h100");
        tab.field("Open a Hugging Face config.json")
                .setInputFiles(new FilePayload("config.json", "application/json", config.getBytes(UTF_8)));
        assertThat(page.getByText("Took config.json: 8.03 billion weights.")).isVisible();
        tab.field("GPUs").fill("16");
        tab.field("Sequence").fill("4096");
        tab.field("Global batch").fill("64");
        tab.field("Layout").selectOption("best");

        tab.find(BUTTON, "Run job").click();

        assertThat(page.getByText("8.03 billion weights on 2 nodes")).isVisible();
        assertThat(tab.find(REGION, "Table of layouts")).containsText("Slower by");
        assertThat(tab.find(REGION, "Table of collectives")).containsText("reduce-scatter");
        tab.assertAccessible();
    }

    @Test
    void aTraceShowsWhatWasReadAndAssumed() {
        tab.open("/new");
        tab.field("Kind").selectOption("replay");
        tab.field("File").setInputFiles(Path.of("../examples/traces/solver.txt"));
        assertThat(page.getByText("Stored as")).isVisible();

        tab.find(BUTTON, "Run job").click();

        assertThat(page.getByText("SimGrid, in 1 file")).isVisible();
        assertThat(tab.find(REGION, "What was assumed")).containsText("runs at 1 Gop/s");
        tab.assertAccessible();
    }
}
