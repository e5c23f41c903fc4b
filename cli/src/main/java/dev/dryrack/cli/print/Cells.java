package dev.dryrack.cli.print;

import dev.dryrack.schema.Json;
import dev.dryrack.units.ByteSize;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Values as tables show them. */
final class Cells {
    private Cells() {}

    static String param(String path, JsonNode value) {
        if (!value.isIntegralNumber() || !path.toLowerCase(Locale.ROOT).endsWith("bytes")) {
            return Json.plain(value);
        }
        // A rounded size could make two rows look alike, so a larger unit is taken only where it is exact.
        long bytes = value.asLong();
        boolean whole = Long.numberOfTrailingZeros(bytes) / 10 == (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return whole ? new ByteSize(bytes).toString() : bytes + " B";
    }

    /** To five digits. */
    static String number(double value) {
        return new BigDecimal(value, new MathContext(5)).stripTrailingZeros().toPlainString();
    }
}
