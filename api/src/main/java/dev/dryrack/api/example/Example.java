package dev.dryrack.api.example;

import dev.dryrack.schema.Doc;
import tools.jackson.databind.node.ObjectNode;

public record Example(
        @Doc("Its file's name, without the extension.") String id,
        @Doc("A job that can be submitted as it stands.") ObjectNode request) {}
