package dev.dryrack.api.http;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Violation;
import java.util.List;
import org.springframework.http.HttpStatus;

@Doc("An error, as RFC 9457 has it.")
public record Problem(
        String type,
        String title,
        int status,
        String detail,

        @Doc("For a bad request, each thing that is wrong with it.")
        List<Violation> errors) {

    public static Problem of(HttpStatus status, String detail, List<Violation> errors) {
        return new Problem("about:blank", status.getReasonPhrase(), status.value(), detail, errors);
    }
}
