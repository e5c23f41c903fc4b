package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.InvalidInputException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When a run was made. A time with no zone is taken as UTC. */
public final class Dates {
    private static final Pattern ISO = Pattern.compile(
            "(20\\d\\d-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d)?)(?:[.,]\\d+)?(?:Z| ?([+-](?:0\\d|1[0-4]):?(?:00|30|45))\\b)?)?");

    /** As {@code date} and C's {@code ctime} print it. */
    private static final Pattern CTIME = Pattern.compile(
            "\\b[A-Z][a-z]{2} ([A-Z][a-z]{2} \\d\\d? \\d\\d:\\d\\d:\\d\\d)(?: [A-Z]{3,4})? (20\\d\\d)\\b");

    private static final DateTimeFormatter CTIME_FORMAT =
            DateTimeFormatter.ofPattern("MMM d HH:mm:ss yyyy", Locale.ENGLISH);

    private Dates() {}

    /** @throws InvalidInputException at this pointer */
    public static Instant parse(String pointer, String text) {
        return Optional.of(ISO.matcher(text))
                .filter(Matcher::matches)
                .flatMap(Dates::ofIso)
                .orElseThrow(() -> new InvalidInputException(
                        pointer, "expected a date or a time, such as 2026-03-01 or 2026-03-01T22:15:00Z"));
    }

    /** The date that a file's name has, as in nccl-2026-03-01.log. */
    public static Optional<Instant> inFileName(String name) {
        return Optional.of(ISO.matcher(name)).filter(Matcher::find).flatMap(Dates::ofIso);
    }

    /** The first date with a time of day. A bare date is more often a build's. */
    static Optional<Instant> in(String rawLine) {
        if (rawLine.length() > Line.MAX_MATCHED || !rawLine.contains("20") || !rawLine.contains(":")) {
            return Optional.empty();
        }
        Matcher iso = ISO.matcher(rawLine);
        if (iso.find() && iso.group(2) != null) {
            return ofIso(iso);
        }
        Matcher ctime = CTIME.matcher(String.join(" ", Line.words(rawLine)));
        return ctime.find()
                ? valid(() -> LocalDateTime.parse(ctime.group(1) + " " + ctime.group(2), CTIME_FORMAT)
                        .toInstant(ZoneOffset.UTC))
                : Optional.empty();
    }

    private static Optional<Instant> ofIso(Matcher iso) {
        return valid(() -> LocalDateTime.parse(iso.group(1) + "T" + requireNonNullElse(iso.group(2), "00:00"))
                .toInstant(ZoneOffset.of(requireNonNullElse(iso.group(3), "Z"))));
    }

    private static Optional<Instant> valid(Supplier<Instant> parse) {
        try {
            return Optional.of(parse.get());
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }
}
