package dev.dryrack.api.job;

import dev.dryrack.schema.Doc;
import java.util.List;

@Doc("What a request would run.")
public record Preview(int points, List<String> warnings) {}
