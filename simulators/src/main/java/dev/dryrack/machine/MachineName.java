package dev.dryrack.machine;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code NAME}, which means the latest version, or {@code NAME@VERSION}. */
public record MachineName(String name, @Nullable Integer version) {
    private static final Pattern VERSIONED = Pattern.compile("(.*)@(\\d{1,9})");

    public static MachineName parse(String reference) {
        Matcher matcher = VERSIONED.matcher(reference);
        return matcher.matches()
                ? new MachineName(matcher.group(1), Integer.valueOf(matcher.group(2)))
                : new MachineName(reference, null);
    }
}
