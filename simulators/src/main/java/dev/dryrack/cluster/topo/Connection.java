package dev.dryrack.cluster.topo;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One cell of the table.
 *
 * @param nvlinks 0 unless NVLink joins the two, which hides where they are on PCIe
 */
record Connection(Reach reach, int nvlinks) {
    private static final Pattern NVLINKS = Pattern.compile("NV([1-9]\\d?)");

    /** What two devices have in common, from the least to the most. */
    enum Reach {
        HIDDEN,
        /** Different sockets. */
        SYS,
        /** One socket. */
        NODE,
        /** One root complex. */
        PHB,
        /** One tree of switches. */
        PXB,
        /** One switch. */
        PIX,
        /** The device itself. */
        X
    }

    static Optional<Connection> parse(String word) {
        String code = word.toUpperCase(Locale.ROOT);
        Matcher nvlinks = NVLINKS.matcher(code);
        if (nvlinks.matches()) {
            return Optional.of(new Connection(Reach.HIDDEN, Integer.parseInt(nvlinks.group(1))));
        }
        return switch (code) {
            case "X", "SYS", "NODE", "PHB", "PXB", "PIX" -> Optional.of(new Connection(Reach.valueOf(code), 0));
            case "SOC" -> Optional.of(new Connection(Reach.SYS, 0)); // as older drivers print it
            default -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return nvlinks > 0 ? "NV" + nvlinks : reach.name();
    }
}
