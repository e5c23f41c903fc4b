package dev.dryrack.cluster.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelConversionTest {
    private static final String LLAMA_8B =
            "{'num_hidden_layers': 32, 'hidden_size': 4096, 'intermediate_size': 14336, 'hidden_act': 'silu', 'num_attention_heads': 32, 'num_key_value_heads': 8, 'vocab_size': 128256, 'tie_word_embeddings': false, 'max_position_embeddings': 8192}";

    private static ModelConversion convert(String base, String changes) {
        return ModelConversion.of(
                Json.merge(Json.parse(base.replace('\'', '"')), Json.parse(changes.replace('\'', '"'))));
    }

    @Test
    void theWeightsAreThoseOfTheModelsCards() {
        assertThat(convert(LLAMA_8B, "{}").parameters()).isCloseTo(8.03e9, withinPercentage(0.1));
        // Mixtral 8x7B.
        assertThat(convert(LLAMA_8B, "{'vocab_size': 32000, 'num_local_experts': 8, 'num_experts_per_tok': 2}")
                        .parameters())
                .isCloseTo(46.7e9, withinPercentage(0.1));
        // Qwen3-30B-A3B, whose heads are wider than hidden over heads.
        assertThat(convert(
                                LLAMA_8B,
                                "{'num_hidden_layers': 48, 'hidden_size': 2048, 'head_dim': 128, 'num_key_value_heads': 4, 'vocab_size': 151936, 'num_experts': 128, 'num_experts_per_tok': 8, 'moe_intermediate_size': 768, 'decoder_sparse_step': 1, 'mlp_only_layers': []}")
                        .parameters())
                .isCloseTo(30.5e9, withinPercentage(0.2));
        // GPT-2 has 124 million, of which 0.9 are positions and biases.
        assertThat(convert(
                                "{'n_layer': 12, 'n_embd': 768, 'n_head': 12, 'n_inner': null, 'vocab_size': 50257, 'activation_function': 'gelu_new'}",
                                "{}")
                        .parameters())
                .isCloseTo(123.5e6, withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'kv_lora_rank': 512}                  | /kv_lora_rank        | latent attention
            {'sliding_window': 4096}               | /sliding_window      | sliding window
            {'n_shared_experts': 1}                | /n_shared_experts    | shared experts
            {'mlp_only_layers': [0]}               | /mlp_only_layers     | dense layers
            {'hybrid_override_pattern': 'M-M*'}    | /hybrid_override_pattern | state-space
            {'is_encoder_decoder': true}           | /is_encoder_decoder  | encoder
            {'layer_types': ['linear_attention']}  | /layer_types         | another type
            {'hidden_size': null}                  | /hidden_size         | ""
            {'num_key_value_heads': 5}             | /num_key_value_heads | divisor
            {'vocab_size': [1]}                    | /vocab_size          | expected
            """)
    void whatASpecCannotHoldIsRefusedByName(String change, String pointer, String words) {
        assertThatThrownBy(() -> convert(LLAMA_8B, change)).isInstanceOfSatisfying(InvalidInputException.class, e -> {
            assertThat(e.violations()).extracting(Violation::pointer).containsExactly(pointer);
            assertThat(e.getMessage()).contains(words);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'sliding_window': 4096, 'use_sliding_window': false}",
                "{'sliding_window': 8192}",
                "{'n_shared_experts': 0, 'is_encoder_decoder': false, 'layer_types': ['full_attention']}"
            })
    void whatIsSwitchedOffIsNotRefused(String change) {
        assertThat(convert(LLAMA_8B, change)).isEqualTo(convert(LLAMA_8B, "{}"));
    }
}
