package dev.dryrack.analysis.study;

import dev.dryrack.analysis.report.Chart;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Names;
import dev.dryrack.units.Digits;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("A claim in our own words, beside what the model gives.")
public record Claim(
        String claim,

        @Doc("The published figure and how it is known, if there is one.") @Nullable
        String published,

        @Doc("Simulated.") String ours,
        Support standing,

        @Doc("Why the figures differ, or what their agreement is worth.") @Nullable
        String note,

        @Nullable Chart chart) {

    public enum Support {
        HOLDS,
        /** The effect is there, but not at the published size. */
        DIFFERS,
        FAILS;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    /** @param ours a format, whose numbers are written to three digits */
    static Claim that(String claim, boolean holds, String ours, Object... figures) {
        Object[] shown = Stream.of(figures)
                .map(figure -> figure instanceof Double number ? Metric.digits(Digits.round(number, 3)) : figure)
                .toArray();
        return new Claim(
                claim,
                null,
                String.format(Locale.ROOT, ours, shown),
                holds ? Support.HOLDS : Support.FAILS,
                null,
                null);
    }

    Claim published(String figure, boolean agrees) {
        return new Claim(
                claim, figure, ours, standing == Support.HOLDS && !agrees ? Support.DIFFERS : standing, note, chart);
    }

    Claim noting(String words) {
        return new Claim(claim, published, ours, standing, words, chart);
    }

    Claim showing(String title, Chart.Axis x, String y, List<Chart.Series> series) {
        Chart.Axis up = Chart.Axis.suiting(
                y, series.stream().flatMap(one -> one.dots().stream()).mapToDouble(Chart.Dot::y));
        return new Claim(claim, published, ours, standing, note, new Chart(title, x, up, series));
    }

    /** Whether our figure is within a fifth of a published one. */
    static boolean near(double ours, double published) {
        return Math.abs(ours / published - 1) <= 0.2;
    }
}
