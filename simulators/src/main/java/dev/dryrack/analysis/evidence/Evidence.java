package dev.dryrack.analysis.evidence;

import dev.dryrack.schema.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a log shows besides its figures. A job keeps it among the details of its provenance. */
public final class Evidence {
    /** The names of the run's devices, with " + " between them if they differ. */
    public static final String DEVICE = "device";

    /** NCCL's release, as the log prints it. */
    public static final String NCCL = "nccl";

    /** What its reader could not be sure of. */
    public static final String DOUBTS = "doubts";

    /** What its import warned of, the doubts included. */
    public static final String WARNINGS = "warnings";

    /** That of its table's heading. */
    public static final String LINE = "line";

    /** An ISO instant. */
    public static final String MEASURED_AT = "measuredAt";

    private static final String PREFIX = "evidence.";

    private final Map<String, String> details;

    /** @param details of a job's provenance */
    public Evidence(Map<String, String> details) {
        this.details = details;
    }

    public boolean shows(Sign sign) {
        return details.containsKey(key(sign));
    }

    /** The line that shows the first of these that the log has, as "line 12: its text". */
    public Optional<String> quote(Sign... signs) {
        return Stream.of(signs)
                .flatMap(sign -> Stream.ofNullable(details.get(key(sign))))
                .findFirst();
    }

    /** That of a sign which has one. */
    public Optional<Long> number(Sign sign) {
        return Optional.ofNullable(details.get(numberKey(sign))).map(Long::valueOf);
    }

    /** As its driver names it. */
    public Optional<String> device() {
        return Optional.ofNullable(details.get(DEVICE));
    }

    public Optional<String> ncclVersion() {
        return Optional.ofNullable(details.get(NCCL));
    }

    public Optional<String> doubts() {
        return Optional.ofNullable(details.get(DOUBTS));
    }

    /** The details that say what was run. Where a line stands in its log, and when it was printed, do not. */
    public Map<String, String> asInputs() {
        Map<String, String> inputs = new LinkedHashMap<>(details);
        inputs.keySet().removeAll(Set.of(LINE, DOUBTS, WARNINGS, MEASURED_AT));
        Stream.of(Sign.values()).forEach(sign -> inputs.replace(key(sign), "shown"));
        return inputs;
    }

    /** Where the details have its line. */
    public static String key(Sign sign) {
        return PREFIX + Names.of(sign);
    }

    public static String numberKey(Sign sign) {
        return key(sign) + ".number";
    }
}
