package dev.dryrack.analysis.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.machine.Catalogue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code docs/accuracy.md}. Its prose is the resource {@code accuracy/page.md}. */
public final class AccuracyPage {
    private AccuracyPage() {}

    public static String of(Accuracy accuracy, Catalogue catalogue) {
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
        return template()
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
                .replace("{training}", TrainingAccuracy.on(catalogue).markdown())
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

    private static String percent(double fraction) {
        return String.format(Locale.ROOT, fraction < 0.0995 ? "%.1f%%" : "%.0f%%", 100 * fraction);
    }

    private static String template() {
        try (InputStream in = requireNonNull(AccuracyPage.class.getResourceAsStream("/accuracy/page.md"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
