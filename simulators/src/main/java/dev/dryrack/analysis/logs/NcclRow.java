package dev.dryrack.analysis.logs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of nccl-tests, from its text or its JSON. A figure that is missing is NaN.
 *
 * @param reduces whether it names a reduction
 * @param onlyOutOfPlace whether the in-place results alone were not validated, or null if neither were
 */
record NcclRow(
        int line,
        double size,
        double count,
        String type,
        boolean reduces,
        boolean rooted,
        double time,
        Figure algbw,
        Figure busbw,
        boolean wrong,
        @Nullable Boolean onlyOutOfPlace) {

    /** @param slack how far rounding may have moved it */
    record Figure(double value, double slack) {
        static Figure of(String printed) {
            int point = printed.indexOf('.');
            double value = Line.number(printed);
            double lastDigit =
                    printed.contains("e") ? value / 100 : Math.pow(10, point < 0 ? 0 : point + 1 - printed.length());
            return new Figure(value, 0.6 * Math.max(0.01, lastDigit));
        }
    }

    private static final Pattern BITS = Pattern.compile("[a-z_]+(8|16|32|64)");

    /** Some versions round times to whole microseconds. */
    boolean timeAgreesWithRate() {
        double rate = size / time / 1000;
        return size == 0 || Math.abs(rate - algbw.value) <= 2 * algbw.slack + 0.05 * rate;
    }

    /** Whether the tool would scale algbw into this busbw by this factor. */
    boolean hasBusFactor(double factor) {
        return !(Math.abs(factor * algbw.value - busbw.value) > factor * algbw.slack + busbw.slack);
    }

    /** The size over the bytes that count gives: 1, or the ranks where each has a block. 0 if it cannot be told. */
    long blocks() {
        double blocks = size / count / elementBytes();
        return blocks >= 1 && blocks < 1 << 24 ? Math.round(blocks) : 0;
    }

    private double elementBytes() {
        Matcher bits = BITS.matcher(type);
        return switch (type) {
            case "double" -> 8;
            case "float", "int" -> 4;
            case "half" -> 2;
            default ->
                type.matches("(?:f8|fp8|bf8).*")
                        ? 1
                        : bits.matches() ? Integer.parseInt(bits.group(1)) / 8.0 : Double.NaN;
        };
    }

    NcclRow timed(double newTime) {
        return new NcclRow(line, size, count, type, reduces, rooted, newTime, algbw, busbw, wrong, onlyOutOfPlace);
    }
}
