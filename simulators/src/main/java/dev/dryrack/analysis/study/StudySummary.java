package dev.dryrack.analysis.study;

import dev.dryrack.schema.Doc;
import java.util.List;

@Doc("A paper's claims, beside what the model gives.")
public record StudySummary(
        String headline,
        String title,
        String citation,
        @Doc("What a study can and cannot show.") String caveat,
        List<Claim> claims,
        @Doc("As NAME@VERSION.") List<String> machines,

        @Doc("The values of those machines that were fitted or assumed.")
        List<Premise> premises) {

    public boolean holds() {
        return claims.stream().noneMatch(claim -> claim.standing() == Claim.Support.FAILS);
    }

    public record Premise(
            String machine,
            String parameter,
            @Doc("fitted or assumed.") String known,
            String source) {}
}
