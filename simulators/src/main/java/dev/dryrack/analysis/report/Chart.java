package dev.dryrack.analysis.report;

import dev.dryrack.schema.Names;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Digits;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Series on two numeric axes. */
public record Chart(String title, Axis x, Axis y, List<Series> series) implements Document.Block {
    public enum Scale {
        LINEAR,
        LOG,
        /** Logarithmic, with ticks such as "4 MiB". */
        BYTES;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    public record Axis(String label, Scale scale) {
        /** Logarithmic if the values are positive and the largest is over ten times the smallest. */
        public static Axis suiting(String label, DoubleStream values) {
            DoubleSummaryStatistics range = values.summaryStatistics();
            return new Axis(
                    label, range.getMin() > 0 && range.getMax() > 10 * range.getMin() ? Scale.LOG : Scale.LINEAR);
        }
    }

    /** @param joined whether a line joins its points; the band is then shaded around it */
    public record Series(String name, Document.Tone tone, boolean joined, List<Dot> dots) {}

    /** A point, and the ends of its band. */
    public record Dot(double x, double y, double low, double high) {
        public Dot(double x, double y) {
            this(x, y, y, y);
        }
    }

    /** The same figures, where no picture can be shown. */
    Document.Table asTable() {
        return new Document.Table(
                List.of("Series", x.label(), y.label(), "Band"),
                series.stream()
                        .flatMap(one -> one.dots().stream()
                                .map(dot -> new Document.Row(
                                        List.of(
                                                one.name(),
                                                label(dot.x(), x.scale()),
                                                label(dot.y(), y.scale()),
                                                dot.low() == dot.high()
                                                        ? ""
                                                        : label(dot.low(), y.scale()) + " to "
                                                                + label(dot.high(), y.scale())),
                                        Document.Tone.PLAIN)))
                        .toList());
    }

    static String label(double value, Scale scale) {
        return scale == Scale.BYTES ? new ByteSize(Math.round(value)).toString() : Digits.plain(value, 4);
    }
}
