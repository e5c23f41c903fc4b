package dev.dryrack.cluster.training;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the {@code config.json} of a model of the Transformers library, whose families each have their own names. */
final class HuggingFaceConfig {
    /** The file's names for each field of {@link Transformer}. */
    private static final Map<String, List<String>> NAMES = Map.of(
            "layers", List.of("num_hidden_layers", "n_layer", "n_layers", "num_layers"),
            "hidden", List.of("hidden_size", "n_embd", "n_embed", "d_model"),
            "ffn", List.of("intermediate_size", "ffn_hidden_size", "ffn_dim", "n_inner", "ffn_config/ffn_hidden_size"),
            "heads", List.of("num_attention_heads", "n_head", "n_heads"),
            "kvHeads",
                    List.of(
                            "num_key_value_heads",
                            "num_kv_heads",
                            "n_head_kv",
                            "multi_query_group_num",
                            "attn_config/kv_n_heads"),
            "headSize", List.of("head_dim", "kv_channels"),
            "vocabulary", List.of("vocab_size", "padded_vocab_size"),
            "experts", List.of("num_local_experts", "num_experts", "n_routed_experts", "ffn_config/moe_num_experts"),
            "activeExperts", List.of("num_experts_per_tok", "experts_per_token", "ffn_config/moe_top_k"),
            "expertFfn", List.of("moe_intermediate_size"));

    private static final List<String> ACTIVATION = List.of(
            "hidden_activation", "hidden_act", "activation_function", "activation", "ffn_config/ffn_act_fn/name");

    /** @param above the value up to which a number means that the model lacks it */
    private record Feature(String what, int above, String... fields) {}

    private static final List<Feature> NOT_HELD = List.of(
            new Feature("multi-head latent attention", 0, "kv_lora_rank", "q_lora_rank"),
            new Feature("attention in chunks", 0, "attention_chunk_size"),
            new Feature(
                    "state-space or linear-attention layers",
                    0,
                    "hybrid_override_pattern",
                    "ssm_cfg",
                    "state_size",
                    "mamba_d_state",
                    "ssm_state_size",
                    "linear_num_key_heads"),
            new Feature(
                    "shared experts",
                    0,
                    "n_shared_experts",
                    "num_shared_experts",
                    "shared_expert_intermediate_size",
                    "shared_intermediate_size"),
            new Feature("dense layers among layers of experts", 0, "first_k_dense_replace", "mlp_only_layers"),
            new Feature(
                    "dense layers among layers of experts",
                    1,
                    "decoder_sparse_step",
                    "moe_layer_freq",
                    "interleave_moe_layer_step",
                    "expert_layer_period"),
            new Feature("layers of different shapes", 0, "block_configs"),
            new Feature("layers that predict further tokens", 0, "num_nextn_predict_layers"),
            new Feature("an encoder", 0, "is_encoder_decoder", "vision_config", "audio_config"));

    private final JsonNode config;
    private final List<String> warnings = new ArrayList<>();

    HuggingFaceConfig(JsonNode config) {
        this.config = config;
    }

    List<String> warnings() {
        return warnings;
    }

    Transformer read() {
        if (!config.isObject()) {
            throw new InvalidInputException("", "expected the object in a model's config.json");
        }
        refuseWhatIsNotHeld();
        ObjectNode model = Json.object();
        NAMES.forEach((field, names) -> first(names).ifPresent(name -> model.set(field, at(name))));
        if (model.path("experts").asInt(2) <= 1) {
            model.remove(List.of("experts", "activeExperts", "expertFfn"));
        }
        if (!model.has("ffn") && at("expansion_ratio").isNumber()) {
            model.put(
                    "ffn",
                    Math.round(at("expansion_ratio").asDouble()
                            * model.path("hidden").asInt(0)));
        }
        if (isSet(at("multi_query"), 0) && !isSet(at("new_decoder_architecture"), 0)) {
            model.put("kvHeads", 1);
        }
        // The library writes this field only where it differs from its default.
        model.put("gated", isGated())
                .put("tiedEmbeddings", at("tie_word_embeddings").asBoolean(true));
        try {
            return Binder.read(Transformer.class, model, "");
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    e.violations().stream().map(this::inFile).toList());
        }
    }

    private void refuseWhatIsNotHeld() {
        List<Violation> refused = new ArrayList<>();
        for (Feature feature : NOT_HELD) {
            Arrays.stream(feature.fields)
                    .filter(field -> isSet(at(field), feature.above))
                    .findFirst()
                    .ifPresent(field -> refused.add(notHeld(field, feature.what)));
        }
        boolean windowed = isSet(at("sliding_window"), 0)
                && at("use_sliding_window").asBoolean(true)
                && at("sliding_window").asLong(0)
                        < at("max_position_embeddings").asLong(Long.MAX_VALUE);
        if (windowed) {
            refused.add(notHeld("sliding_window", "attention in a sliding window"));
        } else if (at("layer_types")
                .valueStream()
                .anyMatch(type -> !type.asString("").equals("full_attention"))) {
            refused.add(notHeld("layer_types", "layers of another type than full_attention"));
        }
        if (at("architectures").valueStream().anyMatch(name -> name.asString("").endsWith("ForMaskedLM"))) {
            refused.add(notHeld("architectures", "an encoder"));
        }
        if (!refused.isEmpty()) {
            throw new InvalidInputException(refused);
        }
    }

    private static Violation notHeld(String field, String what) {
        return new Violation("/" + field, "a training spec cannot hold " + what);
    }

    private static boolean isSet(JsonNode value, int above) {
        if (value.isNumber()) {
            return value.asDouble() > above;
        }
        return value.isContainer() ? !value.isEmpty() : value.isString() || value.asBoolean(false);
    }

    /** The file names only the activation. Whether there is a gate is in each family's code. */
    private boolean isGated() {
        Optional<String> activation = first(ACTIVATION)
                .map(name -> at(name).asString("").toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty());
        if (at("model_type").asString("").contains("gemma")) {
            return true;
        }
        if (activation.isEmpty()) {
            warnings.add(
                    "the file names no activation, so the feed-forward block is taken to have no gate; check parameters");
        }
        return activation
                .filter(name -> name.matches("silu|swish|gated.*|.*glu"))
                .isPresent();
    }

    /** Points at the file's own name for a field. */
    private Violation inFile(Violation violation) {
        List<String> names = NAMES.get(violation.pointer().replace("/", ""));
        return names == null ? violation : new Violation("/" + first(names).orElse(names.get(0)), violation.detail());
    }

    private Optional<String> first(List<String> names) {
        return names.stream()
                .filter(name -> !at(name).isMissingNode() && !at(name).isNull())
                .findFirst();
    }

    private JsonNode at(String name) {
        return config.at("/" + name);
    }
}
