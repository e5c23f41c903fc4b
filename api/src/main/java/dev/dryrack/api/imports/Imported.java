package dev.dryrack.api.imports;

import dev.dryrack.api.job.Job;
import dev.dryrack.schema.Doc;
import java.util.List;

public record Imported(
        @Doc("A finished job for each table or device. It has failed if its run crashed or gave wrong values.")
        List<Job> items,

        @Doc("Each table and row that was skipped or is in doubt, with its line.")
        List<String> warnings) {}
