package dev.dryrack.api.job;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Labels as a query gives them: {@code label=KEY:VALUE}. */
public final class Labels {
    private Labels() {}

    static List<String> requireValid(List<String> labels) {
        for (String label : labels) {
            if (label.indexOf(':') < 1) {
                throw new InvalidInputException("/label", "expected KEY:VALUE, but found " + Names.quote(label));
            }
        }
        return labels;
    }

    public static Map<String, String> parse(List<String> labels) {
        Map<String, String> byKey = new LinkedHashMap<>();
        for (String label : requireValid(labels)) {
            String[] parts = label.split(":", 2);
            byKey.put(parts[0].strip(), parts[1].strip());
        }
        return byKey;
    }
}
