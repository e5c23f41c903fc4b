package dev.dryrack.analysis.accuracy;

import static dev.dryrack.analysis.accuracy.ModelError.percent;
import static java.util.stream.Collectors.joining;

import dev.dryrack.machine.Catalogue;
import dev.dryrack.schema.Resources;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code docs/accuracy.md}. Its prose is the resource {@code accuracy/page.md}. */
public final class AccuracyPage {
    private AccuracyPage() {}

    public static String of(Accuracy accuracy, TrainingAccuracy training, Catalogue catalogue) {
        List<Reference> references = accuracy.deviations().stream()
                .map(Accuracy.Deviation::reference)
                .distinct()
                .toList();
        Set<String> checked = Stream.concat(references.stream(), TrainingAccuracy.references().stream())
                .map(Reference::machine)
                .collect(Collectors.toSet());
        String unchecked = catalogue.names().stream()
                .filter(name -> !checked.contains(name))
                .map(name -> "`" + name + "`")
                .collect(joining(", "));
        return Resources.text("/accuracy/page.md")
                .replace(
                        "{models}",
                        Stream.of(Regime.values())
                                .filter(regime -> regime != Regime.UNCHECKED)
                                .map(regime -> row(regime, accuracy))
                                .collect(joining("\n")))
                .replace(
                        "{systems}",
                        references.stream()
                                .map(reference -> row(
                                        reference,
                                        accuracy.where(deviation ->
                                                deviation.reference().equals(reference))))
                                .collect(joining("\n")))
                .replace("{assumed}", percent(Regime.UNCHECKED.band() - 1))
                .replace("{training}", training.markdown())
                .replace("{machines}", unchecked);
    }

    private static String row(Regime regime, Accuracy all) {
        Accuracy errors = all.in(regime);
        Optional<MeasuredError> error = MeasuredError.of(all, regime);
        return row(
                regime.title(),
                figures(errors.heldOut()),
                figures(errors),
                percent(regime.band(error) - 1),
                error.filter(MeasuredError::heldOut).isPresent() ? "Not fitted to" : "All");
    }

    private static String figures(Accuracy errors) {
        return errors.points() == 0
                ? "none"
                : "%s, %s (%d points of %d)"
                        .formatted(percent(errors.median()), percent(errors.p90()), errors.points(), errors.systems());
    }

    private static String row(Reference reference, Accuracy errors) {
        return row(
                reference.name(),
                "`" + reference.machine() + "`" + (reference.overrides().isEmpty() ? "" : ", overridden"),
                errors.points(),
                percent(errors.median()),
                percent(errors.p90()),
                reference.fitted() ? "Yes" : "No",
                reference.source(),
                reference.licence());
    }

    private static String row(Object... cells) {
        return Stream.of(cells).map(Object::toString).collect(joining(" | ", "| ", " |"));
    }
}
