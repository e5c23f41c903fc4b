package dev.dryrack.openvx.gdf;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

@Doc("A runvx graph as the spec of an openvx job.")
public record GdfConversion(
        @Doc("Ready to submit.") ObjectNode spec,
        @Doc("What was replaced or assumed, by line.") List<String> warnings) {

    static final int MAX_CHARACTERS = 1 << 20;

    /** @throws InvalidInputException naming each line that cannot be converted */
    public static GdfConversion of(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw new InvalidInputException(
                    "", "a graph file may have " + MAX_CHARACTERS + " characters, not " + text.length());
        }
        Remarks remarks = new Remarks();
        return new GdfConversion(new SpecWriter(new GdfFile(text, remarks), remarks).write(), remarks.warnings());
    }
}
