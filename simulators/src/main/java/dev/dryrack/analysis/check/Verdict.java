package dev.dryrack.analysis.check;

import dev.dryrack.schema.Names;
import java.util.Comparator;
import java.util.stream.Stream;

/** How a machine stands to its model. Of several, the one that comes first here stands for all. */
public enum Verdict {
    FAILED,
    SLOWER,
    NOT_MODELLED,
    FASTER,
    AS_EXPECTED;

    public boolean passes() {
        return this == AS_EXPECTED || this == FASTER;
    }

    public boolean isBad() {
        return this == FAILED || this == SLOWER;
    }

    static Verdict ofAll(Stream<Verdict> verdicts) {
        return verdicts.min(Comparator.naturalOrder()).orElse(NOT_MODELLED);
    }

    public String words() {
        return toString().replace('-', ' ');
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
