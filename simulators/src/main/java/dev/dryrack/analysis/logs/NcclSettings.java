package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.cluster.nccl.NcclAlgorithm;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The algorithm and the protocol that a run forced on NCCL, in its variables' own words. */
record NcclSettings(String algorithm, String protocol) {
    private static final Pattern ALGORITHM = Pattern.compile(Sign.set("NCCL_ALGO", "([\\w^,:;]*\\w)"));
    private static final Pattern PROTOCOL = Pattern.compile(Sign.set("NCCL_PROTO", "([\\w^,:;]*\\w)"));

    NcclSettings(Section section, Hints hints) {
        this(section.setting(ALGORITHM), section.setting(PROTOCOL), hints);
    }

    private NcclSettings(Optional<Matcher> algorithm, Optional<Matcher> protocol, Hints hints) {
        this(
                algorithm.map(found -> found.group(1)).orElse(requireNonNullElse(hints.algorithm(), "")),
                protocol.map(found -> found.group(1)).orElse(""));
    }

    /** From a list of variables, such as a process's environment. */
    static NcclSettings in(String variables, Hints hints) {
        return new NcclSettings(
                Optional.of(ALGORITHM.matcher(variables)).filter(Matcher::find),
                Optional.of(PROTOCOL.matcher(variables)).filter(Matcher::find),
                hints);
    }

    /** A list of several leaves NCCL its choice, and so does a name that the collective has no use for. */
    void applyTo(ObjectNode spec, String operation) {
        List<NcclAlgorithm> possible = NcclAlgorithm.of(Operations.of(operation));
        String wanted = valueFor(algorithm, operation);
        possible.stream()
                .filter(one -> wanted.matches(one + "(?:tree|direct|chain)?"))
                .findFirst()
                .ifPresent(one -> spec.put("algorithm", one.toString()));
        String forced = valueFor(protocol, operation);
        if (forced.matches("simple|ll|ll128") && !possible.contains(NcclAlgorithm.DIRECT)) {
            spec.put("protocol", forced);
        }
    }

    /** In {@code ring;allreduce:tree}, a part with a collective's name is for that alone. */
    private static String valueFor(String setting, String operation) {
        String value = "";
        for (String part : setting.toLowerCase(Locale.ROOT).split(";", -1)) {
            int colon = part.indexOf(':');
            if (colon < 0 || Operations.named(part.substring(0, colon)).equals(Optional.of(operation))) {
                value = part.substring(colon + 1);
            }
        }
        return value;
    }
}
