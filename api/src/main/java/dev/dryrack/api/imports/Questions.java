package dev.dryrack.api.imports;

import dev.dryrack.analysis.logs.Question;
import dev.dryrack.schema.Doc;
import java.util.List;

public record Questions(
        @Doc("Empty once the log can be imported. An answer may bring a further question.")
        List<Question> items) {}
