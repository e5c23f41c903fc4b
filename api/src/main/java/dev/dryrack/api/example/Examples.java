package dev.dryrack.api.example;

import static java.util.Objects.requireNonNull;

import dev.dryrack.schema.Json;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The job files of the {@code examples} folder, which the build copies into the jar. */
@RestController
@Tag(name = "Examples")
public class Examples {
    private final List<Example> examples = new ArrayList<>();

    Examples(ResourcePatternResolver resources, ExampleFiles files) throws IOException {
        for (Resource file : resources.getResources("classpath*:dryrack-examples/*.json")) {
            ObjectNode request = (ObjectNode) Json.parse(file.getContentAsByteArray());
            for (JsonNode holder : request.findParents("file")) {
                byte[] content =
                        file.createRelative(holder.path("file").asString()).getContentAsByteArray();
                ((ObjectNode) holder).put("file", files.add(content).id());
            }
            examples.add(new Example(requireNonNull(file.getFilename()).replaceFirst("\\.json$", ""), request));
        }
        examples.sort(Comparator.comparing(Example::id));
    }

    @GetMapping("/api/v1/examples")
    @Operation(summary = "List example studies")
    public ExampleList listExamples() {
        return new ExampleList(List.copyOf(examples), null);
    }
}
