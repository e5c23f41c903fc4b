package dev.dryrack.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Answers that a browser saves as a file. */
public final class Downloads {
    private Downloads() {}

    /** @param name which is never a user's text */
    public static Writer open(String name, String extension, HttpServletResponse response) throws IOException {
        response.setContentType(
                switch (extension) {
                    case "csv" -> "text/csv;charset=UTF-8";
                    case "html" -> "text/html;charset=UTF-8";
                    case "md" -> "text/markdown;charset=UTF-8";
                    case "xml" -> MediaType.APPLICATION_XML_VALUE;
                    default -> MediaType.APPLICATION_JSON_VALUE;
                });
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + "." + extension + "\"");
        return new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
    }
}
