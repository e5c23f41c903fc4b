package dev.dryrack.api.job;

import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record JobList(
        List<Job> items,

        @Doc("The cursor of the next page, or null on the last.") @Nullable
        String next) {}
