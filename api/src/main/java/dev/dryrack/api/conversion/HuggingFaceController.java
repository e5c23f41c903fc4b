package dev.dryrack.api.conversion;

import dev.dryrack.api.http.Body;
import dev.dryrack.cluster.training.ModelConversion;
import dev.dryrack.schema.Json;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Conversions")
class HuggingFaceController {
    private static final String EXAMPLE = """
            {"num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336, "hidden_act": "silu",
             "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 128256, "tie_word_embeddings": false}
            """;

    @PostMapping("/api/v1/conversions/hugging-face")
    @Operation(
            summary = "Convert a model's configuration",
            description = "The body is a Hugging Face `config.json`. Nothing is stored.")
    ModelConversion convertHuggingFace(@Body(example = EXAMPLE) String text) {
        return ModelConversion.of(Json.parse(text));
    }
}
