package dev.dryrack.cli;

import static java.util.Objects.requireNonNull;

import dev.dryrack.analysis.report.Document;
import dev.dryrack.analysis.report.Html;
import dev.dryrack.analysis.report.Markdown;
import dev.dryrack.analysis.study.Paper;
import dev.dryrack.analysis.study.Study;
import dev.dryrack.analysis.study.StudyDocument;
import dev.dryrack.analysis.study.StudySummary;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.job.Provenance;
import dev.dryrack.kind.Context;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "study",
        description = "Set a paper's claims beside what the models give. Needs no server. Exits 1 if a claim fails.")
final class StudyCommand extends Subcommand {
    enum Format {
        MARKDOWN,
        HTML,
        JSON
    }

    @Parameters(
            paramLabel = "PAPER",
            arity = "0..1",
            description = "hascoet, ammendola, neuwirth, gao or tarakji. Default: all five, in short.")
    private @Nullable Paper paper;

    @Option(names = "--format", paramLabel = "FORMAT", description = "markdown (the default), html or json.")
    private Format format = Format.MARKDOWN;

    @Override
    public Integer call() throws IOException {
        Map<Paper, StudySummary> studies = new LinkedHashMap<>();
        for (Paper one : paper == null ? List.of(Paper.values()) : List.of(paper)) {
            studies.put(one, Study.of(one, Kinds.standard().catalogue(), Context.PLAIN));
        }
        Document document = paper == null
                ? StudyDocument.page(one -> requireNonNull(studies.get(one)))
                : StudyDocument.of(
                        requireNonNull(studies.get(paper)),
                        Provenance.current(List.of()).madeBy());
        switch (format) {
            case MARKDOWN -> Markdown.write(document, out());
            case HTML -> Html.write(document, out());
            case JSON ->
                out().println(Json.tree(paper == null ? studies.values() : requireNonNull(studies.get(paper)))
                        .toPrettyString());
        }
        return studies.values().stream().allMatch(StudySummary::holds) ? Exit.SUCCESS : Exit.BAD_VERDICT;
    }
}
