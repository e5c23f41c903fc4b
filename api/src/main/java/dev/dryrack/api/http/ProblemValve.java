package dev.dryrack.api.http;

import dev.dryrack.schema.Json;
import dev.dryrack.units.ByteSize;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.unit.DataSize;

/** Answers with a problem, in place of Tomcat's page, a request that is refused before it reaches any route. */
final class ProblemValve extends ErrorReportValve {
    private final DataSize maxHeader;

    ProblemValve(DataSize maxHeader) {
        this.maxHeader = maxHeader;
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String detail = status == HttpStatus.BAD_REQUEST
                ? "the request is not valid HTTP, or its URL and headers are longer than "
                        + new ByteSize(maxHeader.toBytes())
                : status.getReasonPhrase();
        try {
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            Writer body = response.getReporter();
            if (body != null) {
                body.write(Json.MAPPER.writeValueAsString(Problem.of(status, detail, List.of())));
                response.finishResponse();
            }
        } catch (IOException clientHasGone) {
            // There is nobody left to tell.
        }
    }
}
