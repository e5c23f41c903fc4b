package dev.dryrack.analysis.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.analysis.report.Markdown;
import dev.dryrack.kind.Context;
import dev.dryrack.registry.Kinds;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StudyTest {
    @Test
    void everyClaimHoldsAndTheManualSaysWhatTheStudiesGive() throws IOException {
        Map<Paper, StudySummary> studies = new LinkedHashMap<>();
        for (Paper paper : Paper.values()) {
            studies.put(paper, Study.of(paper, Kinds.standard().catalogue(), Context.PLAIN));
        }
        StringWriter page = new StringWriter();
        Markdown.write(StudyDocument.page(studies::get), page);

        assertThat(studies.values())
                .flatExtracting(StudySummary::claims)
                .allSatisfy(claim -> assertThat(claim.standing())
                        .as(claim.claim() + ": " + claim.ours())
                        .isNotEqualTo(Claim.Support.FAILS));
        assertThat(Files.readString(Path.of("../docs/papers.md")))
                .as("run ./dryrack study > docs/papers.md")
                .isEqualTo(page.toString());
    }

    @Test
    void aFigureThatAgreesDoesNotSaveAClaimThatFails() {
        assertThat(Claim.that("", false, "").published("1", true).standing()).isEqualTo(Claim.Support.FAILS);
        assertThat(Claim.that("", true, "").published("1", false).standing()).isEqualTo(Claim.Support.DIFFERS);
    }
}
