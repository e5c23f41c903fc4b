package dev.dryrack.analysis.report;

import java.util.List;

/** Named amounts, from the top down. */
public record Bars(String title, String label, List<Bar> bars) implements Document.Block {
    public record Bar(String name, double value, Document.Tone tone) {}

    /** The same figures, where no picture can be shown. */
    Document.Table asTable() {
        return new Document.Table(
                List.of("", label),
                bars.stream()
                        .map(bar -> new Document.Row(
                                List.of(bar.name(), Chart.label(bar.value(), Chart.Scale.LINEAR)), bar.tone()))
                        .toList());
    }
}
