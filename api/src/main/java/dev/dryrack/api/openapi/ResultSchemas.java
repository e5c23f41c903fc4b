package dev.dryrack.api.openapi;

import static java.util.Objects.requireNonNull;

import dev.dryrack.analysis.logs.ImportedJob;
import dev.dryrack.job.GoalSummary;
import dev.dryrack.job.RequirementsSummary;
import dev.dryrack.job.Result;
import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.Bill;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.JobKind;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Schemas;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The records behind a result's {@code summary} and a point's {@code details}, which depend on the job's kind. */
final class ResultSchemas {
    private ResultSchemas() {}

    /** Names a kind's records in the schema of its request. */
    static void describe(JobKind<?> kind, ObjectNode request, Schemas schemas) {
        kind.detailsType().ifPresent(type -> request.put("x-details", nameOf(schemas.stored(type))));
        summaryOf(kind).ifPresent(type -> request.put("x-summary", nameOf(schemas.stored(type))));
    }

    private static Optional<Class<? extends Record>> summaryOf(JobKind<?> kind) {
        if (kind instanceof Inquiry<?> inquiry) {
            return Optional.of(inquiry.summaryType());
        }
        return kind instanceof Analysis<?> analysis ? Optional.of(analysis.summaryType()) : Optional.empty();
    }

    static void define(Kinds kinds, Schemas schemas) {
        schemas.stored(ImportedJob.LogRow.class);
        ObjectNode summary = requireNonNull(schemas.definitions().get(Schemas.plainName(Result.class)))
                .withObject("/properties/summary");
        ArrayNode forms = summary.without("oneOf").putArray("anyOf");
        for (JobKind<?> kind : kinds.all()) {
            summaryOf(kind).ifPresent(type -> forms.add(schemas.stored(type)));
        }
        schemas.stored(Bill.class);
        forms.add(schemas.stored(GoalSummary.class));
        forms.add(schemas.stored(RequirementsSummary.class)).addObject().put("type", "null");
    }

    private static String nameOf(ObjectNode reference) {
        return reference.get("$ref").stringValue().substring(Schemas.PREFIX.length());
    }
}
