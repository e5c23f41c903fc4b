package dev.dryrack.db.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDBC URL and the password that was among its parameters. */
record JdbcUrl(String withoutPassword, @Nullable String password) {
    private static final Pattern PASSWORD = Pattern.compile("(?<=[?&])password=([^&]*)&?");

    static JdbcUrl parse(String url) {
        Matcher matcher = PASSWORD.matcher(url);
        if (!matcher.find()) {
            return new JdbcUrl(url, null);
        }
        String password = URLDecoder.decode(matcher.group(1), UTF_8);
        return new JdbcUrl(matcher.replaceAll("").replaceFirst("[?&]$", ""), password);
    }

    @Override
    public String toString() {
        return withoutPassword;
    }
}
