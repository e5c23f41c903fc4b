package dev.dryrack.units;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kind of quantity and the units that it may be written in. Case matters, since {@code Gb} is not {@code GB}. */
public enum Dimension {
    /** In bytes. */
    SIZE("a size such as \"64 KiB\" or \"1.5 GB\", or a number of bytes"),
    /** In bytes a second. */
    BANDWIDTH("a rate with its unit, such as \"100 Gb/s\" (bits) or \"12.5 GB/s\" (bytes)"),
    /** In microseconds. */
    TIME("a time with its unit, such as \"0.5 us\" (s, ms, us, ns or ps)"),
    /** In hertz. */
    FREQUENCY("a clock with its unit, such as \"745 MHz\" (Hz, kHz, MHz or GHz)");

    private static final Pattern QUANTITY = Pattern.compile(
            "\\h*([-+]?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:[eE][-+]?\\d{1,2})?)\\h*(\\S*)\\h*");
    private static final Map<Dimension, Map<String, BigDecimal>> UNITS = Map.of(
            SIZE, sizeUnits(),
            BANDWIDTH, bandwidthUnits(),
            TIME,
                    Map.of(
                            "s", ten(6), "ms", ten(3), "us", ten(0), "\u00b5s", ten(0), "\u03bcs", ten(0), "ns",
                            ten(-3), "ps", ten(-6)),
            FREQUENCY, Map.of("Hz", ten(0), "kHz", ten(3), "KHz", ten(3), "MHz", ten(6), "GHz", ten(9)));

    private final String expectation;

    Dimension(String expectation) {
        this.expectation = expectation;
    }

    /** What a right value looks like, to follow "expected". */
    public String expectation() {
        return expectation;
    }

    /** The amount in this dimension's base unit, if the text is such a quantity. */
    public Optional<BigDecimal> parse(String text) {
        Matcher matcher = QUANTITY.matcher(text);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        return Optional.ofNullable(units().get(matcher.group(2))).map(new BigDecimal(matcher.group(1))::multiply);
    }

    /** Writes an amount in the unit that {@code example}, a quantity of this dimension, is written in. */
    public String formatLike(BigDecimal amount, String example) {
        return format(amount, QUANTITY.matcher(example).replaceFirst("$2"));
    }

    /** Writes an amount in the first of the units in which it is at least one, or else in the last. */
    String format(BigDecimal amount, String... largestFirst) {
        String unit = Arrays.stream(largestFirst)
                .filter(name -> amount.compareTo(scale(name)) >= 0)
                .findFirst()
                .orElse(largestFirst[largestFirst.length - 1]);
        BigDecimal number = amount.divide(scale(unit), new MathContext(12));
        return number.stripTrailingZeros().toPlainString() + " " + unit;
    }

    BigDecimal require(String text) {
        return parse(text).orElseThrow(() -> new IllegalArgumentException("expected " + expectation));
    }

    private BigDecimal scale(String unit) {
        return requireNonNull(units().get(unit));
    }

    private Map<String, BigDecimal> units() {
        return requireNonNull(UNITS.get(this));
    }

    private static Map<String, BigDecimal> sizeUnits() {
        Map<String, BigDecimal> units = new HashMap<>(Map.of("", ten(0), "B", ten(0), "kB", ten(3)));
        String prefixes = "KMGTP";
        for (int i = 0; i < prefixes.length(); i++) {
            units.put(prefixes.charAt(i) + "B", ten(3 * (i + 1)));
            units.put(prefixes.charAt(i) + "iB", BigDecimal.valueOf(1L << (10 * (i + 1))));
        }
        return units;
    }

    private static Map<String, BigDecimal> bandwidthUnits() {
        Map<String, BigDecimal> units = new HashMap<>();
        sizeUnits().forEach((size, bytes) -> {
            if (!size.isEmpty()) {
                units.put(size + "/s", bytes);
                for (String bits : List.of("b/s", "bit/s", "bps")) {
                    units.put(size.replace("B", bits), bytes.divide(BigDecimal.valueOf(8)));
                }
            }
        });
        return units;
    }

    private static BigDecimal ten(int power) {
        return BigDecimal.ONE.scaleByPowerOfTen(power);
    }
}
