package dev.dryrack.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.db.connection.Outages;
import dev.dryrack.db.embedded.EmbeddedPostgres;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Answers every failure with a problem. */
@RestControllerAdvice
public class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
    private static final Duration OUTAGE_RETRY = Duration.ofSeconds(2);

    /** That of the embedded database, if this server has one. */
    private final Optional<Path> data;

    Problems(@Value("${dryrack.data:}") String data) {
        this.data = data.isEmpty() ? Optional.empty() : Optional.of(Path.of(data));
    }

    @ExceptionHandler(Exception.class)
    public void answer(Exception failure, HttpServletResponse response) throws IOException {
        if (!Outages.isOutage(failure) && DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return;
        }
        if (response.isCommitted()) {
            // Part of a streamed answer has gone. Failing breaks the connection, so that the part is not taken for the
            // whole.
            throw new IOException("failed in mid-answer", failure);
        }
        response.resetBuffer();
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, null);
        Problem problem = problem(failure, response);
        response.setStatus(problem.status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(problem));
    }

    private Problem problem(Exception failure, HttpServletResponse response) {
        if (failure instanceof InvalidInputException invalid) {
            return Problem.of(HttpStatus.BAD_REQUEST, invalid.getMessage(), invalid.violations());
        } else if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            String expected = mismatch.getRequiredType() == double.class ? "a number" : "a whole number";
            return problem(new InvalidInputException("/" + mismatch.getName(), "expected " + expected), response);
        } else if (failure instanceof MissingServletRequestParameterException missing) {
            return problem(
                    new InvalidInputException("/" + missing.getParameterName(), "is needed, as a query parameter"),
                    response);
        } else if (failure instanceof InvalidParameterException) {
            return problem(
                    new InvalidInputException("", "the query is not validly encoded, or has too many parameters"),
                    response);
        } else if (failure instanceof Refusal refusal) {
            Duration retryAfter = refusal.retryAfter();
            if (retryAfter != null) {
                response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(Math.max(1, retryAfter.toSeconds())));
            }
            return Problem.of(refusal.status(), String.valueOf(refusal.getMessage()), List.of());
        } else if (failure instanceof NoResourceFoundException) {
            return Problem.of(HttpStatus.NOT_FOUND, "there is no such route; /swagger-ui.html lists them", List.of());
        } else if (failure instanceof ErrorResponse framework) {
            framework.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
            HttpStatus status = HttpStatus.valueOf(framework.getStatusCode().value());
            return Problem.of(
                    status, requireNonNullElse(framework.getBody().getDetail(), status.getReasonPhrase()), List.of());
        } else if (Outages.isOutage(failure)) {
            boolean full = Outages.isDiskFull(failure)
                    || data.filter(EmbeddedPostgres::isDiskFull).isPresent();
            String why = full
                    ? "the database's disk is full; it goes on by itself once there is room"
                    : "the database is not answering; try again";
            return problem(new Refusal(HttpStatus.SERVICE_UNAVAILABLE, why, OUTAGE_RETRY), response);
        }
        LOG.error("A request failed", failure);
        return Problem.of(
                HttpStatus.INTERNAL_SERVER_ERROR, "this is a fault in Dryrack; the server's log has more", List.of());
    }
}
