package dev.dryrack.cluster.training;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Doc("A Hugging Face config.json as the model of a training spec.")
public record ModelConversion(
        @Doc("For spec.model.") ObjectNode model,

        @Doc("Its weights, to hold against the model's card.")
        double parameters,

        @Doc("What the file does not say, and what was taken instead.")
        List<String> warnings) {

    /** @throws InvalidInputException at each field of the file that a {@link Transformer} cannot hold */
    public static ModelConversion of(JsonNode config) {
        HuggingFaceConfig reader = new HuggingFaceConfig(config);
        Transformer model = reader.read();
        return new ModelConversion(Binder.write(model), model.parameters(), reader.warnings());
    }
}
