package dev.dryrack.analysis.study;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job kind {@code study}. */
public final class Study implements Inquiry<StudySpec> {
    static final String CAVEAT =
            "Only the papers' abstracts were read, so each study is after the design of its paper and does"
                    + " not repeat its experiments. All our figures are simulated, mostly on assumed values. Where a claim holds, the"
                    + " modelled mechanisms are enough to give the effect; that is no measurement of the hardware.";

    private static final Metric HOLDS =
            new Metric("holds", "", Metric.Better.HIGHER, "1 if the model shows the effect, and else 0.");

    @Override
    public String name() {
        return "study";
    }

    @Override
    public String description() {
        return "Sets the claims of one of the papers that Dryrack is built after beside what its models give.";
    }

    @Override
    public Class<StudySpec> specType() {
        return StudySpec.class;
    }

    @Override
    public Class<? extends Record> summaryType() {
        return StudySummary.class;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(HOLDS);
    }

    @Override
    public Findings inquire(StudySpec spec, @Nullable Subject subject, Catalogue catalogue, Context context) {
        StudySummary summary = of(spec.paper(), catalogue, context);
        return new Findings(summary.claims().stream().map(Study::row).toList(), summary, null);
    }

    public static StudySummary of(Paper paper, Catalogue catalogue, Context context) {
        var lab = new Lab(catalogue, context);
        List<Claim> claims = paper.claims(lab);
        return new StudySummary(
                headline(claims),
                paper.title,
                paper.citation,
                CAVEAT,
                claims,
                lab.machines().stream().map(Machine::reference).toList(),
                lab.machines().stream().flatMap(Study::premises).toList());
    }

    private static String headline(List<Claim> claims) {
        long failing = claims.stream()
                .filter(claim -> claim.standing() == Claim.Support.FAILS)
                .count();
        long differing = claims.stream()
                .filter(claim -> claim.standing() == Claim.Support.DIFFERS)
                .count();
        return "The model shows the effect in %d of %d claims%s."
                .formatted(
                        claims.size() - failing,
                        claims.size(),
                        differing == 0 ? "" : ", but in " + differing + " not at the published size");
    }

    private static Stream<StudySummary.Premise> premises(Machine machine) {
        return machine.sources().entrySet().stream()
                .filter(entry -> Set.of(Source.Known.FITTED, Source.Known.ASSUMED)
                        .contains(entry.getValue().known()))
                .map(entry -> new StudySummary.Premise(
                        machine.name(),
                        entry.getKey(),
                        Names.of(entry.getValue().known()),
                        entry.getValue().source()));
    }

    private static Findings.Row row(Claim claim) {
        Outcome.Builder outcome = Outcome.builder()
                .metric(HOLDS, claim.standing() == Claim.Support.FAILS ? 0 : 1)
                .bottleneck(claim.ours());
        if (claim.standing() == Claim.Support.DIFFERS) {
            outcome.warning("differs from the published figure: " + claim.published());
        }
        return new Findings.Row(Json.object().put("claim", claim.claim()), outcome.build());
    }
}
