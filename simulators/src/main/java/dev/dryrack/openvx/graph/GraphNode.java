package dev.dryrack.openvx.graph;

import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

@Doc("One use of a kernel.")
public record GraphNode(
        @Doc("The kernel's OpenVX name.") @Choices(Kernels.class)
        String kernel,

        @Doc("The names of the images that it reads.") List<String> inputs,
        @Doc("Names for what it writes.") List<String> outputs,
        @Doc("The kernel's parameters.") @Default("{}") ObjectNode params) {

    public GraphNode {
        for (int i = 0; i < outputs.size(); i++) {
            PipelineSpec.requireName("/outputs/" + i, outputs.get(i));
        }
    }
}
