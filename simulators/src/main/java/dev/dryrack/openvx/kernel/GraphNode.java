package dev.dryrack.openvx.kernel;

import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

@Doc("One use of a kernel.")
public record GraphNode(
        @Doc("The kernel's OpenVX name, or custom for one of your own.") @Choices(Kernels.class)
        String kernel,

        @Doc("The names of the images, pyramids and lists that it reads.")
        List<String> inputs,

        @Doc("Names for what it writes.") List<String> outputs,
        @Doc("The kernel's parameters.") @Default("{}") ObjectNode params) {

    /** Names of outputs become names of files, in URLs. */
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,63}");

    public GraphNode {
        for (int i = 0; i < outputs.size(); i++) {
            requireName("/outputs/" + i, outputs.get(i));
        }
    }

    public static void requireName(String pointer, String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidInputException(
                    pointer,
                    "expected a name of up to 64 letters, digits, _ - and . that starts with neither of the last two, not "
                            + Names.quote(name));
        }
    }
}
