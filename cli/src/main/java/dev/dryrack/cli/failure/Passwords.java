package dev.dryrack.cli.failure;

import java.util.regex.Pattern;

/** Drivers and parsers quote a URL that they dislike, credentials and all. */
public final class Passwords {
    private static final Pattern AS_PARAMETER = Pattern.compile("(?i)(password=)[^&\\n]*");
    private static final Pattern BEFORE_HOST = Pattern.compile("(://[^:/\\s]*:)[^\\s?]*@");

    private Passwords() {}

    public static String hide(String text) {
        return BEFORE_HOST
                .matcher(AS_PARAMETER.matcher(text).replaceAll("$1***"))
                .replaceAll("$1***@");
    }
}
