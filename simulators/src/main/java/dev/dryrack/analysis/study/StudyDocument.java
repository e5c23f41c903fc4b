package dev.dryrack.analysis.study;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.report.Document;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Studies as documents: one with its charts, or all five as the manual's page. */
public final class StudyDocument {
    private StudyDocument() {}

    /** @param versions a sentence on what made it */
    public static Document of(StudySummary study, String versions) {
        List<Document.Block> blocks = new ArrayList<>(List.of(
                new Document.Paragraph(study.headline(), study.holds() ? Document.Tone.GOOD : Document.Tone.BAD),
                new Document.Paragraph("After the design of " + study.citation() + "."),
                new Document.Paragraph(study.caveat())));
        for (Claim claim : study.claims()) {
            blocks.add(new Document.Heading(1, claim.claim()));
            blocks.add(new Document.Table(
                    List.of("Standing", "Published", "Ours, simulated"),
                    List.of(new Document.Row(
                            List.of(claim.standing().toString(), published(claim), claim.ours()), tone(claim)))));
            Stream.ofNullable(claim.note()).map(Document.Paragraph::new).forEach(blocks::add);
            Stream.ofNullable(claim.chart()).forEach(blocks::add);
        }
        blocks.add(new Document.Heading(1, "What was fitted or assumed"));
        blocks.add(new Document.Table(
                List.of("Machine", "Value", "Known", "Source"),
                study.premises().stream()
                        .map(premise -> Document.Row.of(
                                premise.machine(), premise.parameter(), premise.known(), premise.source()))
                        .toList()));
        blocks.add(new Document.Paragraph(versions + " Machines: " + String.join(", ", study.machines()) + "."));
        return new Document(study.title(), blocks);
    }

    /** {@code docs/papers.md}. */
    public static Document page(Function<Paper, StudySummary> studies) {
        List<Document.Block> blocks = new ArrayList<>(
                List.of(
                        new Document.Paragraph(
                                "Dryrack is built after five papers. A study sets each one's claims beside what the models give."
                                        + " Its report adds the charts, and every value that was fitted or assumed. On a server it is a job of kind study."),
                        new Document.Code(
                                "./dryrack study gao --format html > gao.html\n./dryrack study > docs/papers.md   # writes this page"),
                        new Document.Paragraph(Study.CAVEAT),
                        new Document.Paragraph(
                                "A claim differs where the effect is there but not at the published size. A test fails when one stops holding.")));
        for (Paper paper : Paper.values()) {
            StudySummary study = studies.apply(paper);
            blocks.add(new Document.Heading(1, study.title() + " (" + Names.of(paper) + ")"));
            blocks.add(new Document.Paragraph("After the design of " + study.citation() + ". " + study.headline()));
            blocks.add(new Document.Table(
                    List.of("Claim", "Published", "Ours, simulated", "Standing"),
                    study.claims().stream()
                            .map(claim -> Document.Row.of(
                                    claim.claim(),
                                    published(claim),
                                    claim.ours(),
                                    claim.standing().toString()))
                            .toList()));
            study.claims().stream()
                    .flatMap(claim -> Stream.ofNullable(claim.note()))
                    .map(Document.Paragraph::new)
                    .forEach(blocks::add);
            long fitted = study.premises().stream()
                    .filter(premise -> premise.known().equals(Names.of(Source.Known.FITTED)))
                    .count();
            blocks.add(new Document.Paragraph(
                    "Machines: %s. Of their values or groups of values, %d are assumed and %d fitted."
                            .formatted(
                                    study.machines().stream()
                                            .map(name -> name.replaceFirst("@.*", ""))
                                            .collect(joining(", ")),
                                    study.premises().size() - fitted,
                                    fitted)));
        }
        return new Document("The five papers", blocks);
    }

    private static String published(Claim claim) {
        return requireNonNullElse(claim.published(), "No figure");
    }

    private static Document.Tone tone(Claim claim) {
        return switch (claim.standing()) {
            case HOLDS -> Document.Tone.GOOD;
            case DIFFERS -> Document.Tone.DOUBT;
            case FAILS -> Document.Tone.BAD;
        };
    }
}
