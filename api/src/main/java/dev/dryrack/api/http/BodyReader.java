package dev.dryrack.api.http;

import static java.util.Objects.requireNonNull;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.text.Text;
import dev.dryrack.units.ByteSize;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import tools.jackson.databind.JsonNode;

/** Fills {@link Body} parameters. The Content-Type is not looked at, since {@code curl -d} sends the wrong one. */
@Component
class BodyReader implements HandlerMethodArgumentResolver {
    /** Bodies up to this size are too small to crowd the heap, however many come at once. */
    private static final int SMALL_BYTES = 16 << 10;
    /** How much more room JSON takes, as a tree, than a file of its size. */
    private static final int JSON_WEIGHT = 8;

    private final Limits limits;
    private final int budget;
    private final Semaphore room;

    BodyReader(Limits limits) {
        this.limits = limits;
        this.budget = Math.toIntExact(limits.upload().toBytes());
        this.room = new Semaphore(budget, true);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.hasParameterAnnotation(Body.class);
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {

        if (parameter.getParameterType() == JsonNode.class) {
            return Json.parse(read(web, limits.body().toBytes(), JSON_WEIGHT), limits.nesting());
        }
        byte[] bytes = read(web, limits.upload().toBytes(), 1);
        return parameter.getParameterType() == String.class ? Text.decode(bytes) : bytes;
    }

    private byte[] read(NativeWebRequest web, long limit, int weight) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        long announced = request.getContentLengthLong();
        try {
            if (announced <= limit) {
                reserve(weight * (announced < 0 ? limit : announced));
                byte[] bytes = request.getInputStream().readNBytes(Math.toIntExact(limit + 1));
                if (bytes.length <= limit) {
                    return bytes;
                }
            }
        } catch (IOException e) {
            throw new InvalidInputException("", "the body was cut short");
        }
        throw new Refusal(HttpStatus.CONTENT_TOO_LARGE, "this route takes a body of at most " + new ByteSize(limit));
    }

    /** Large bodies take turns, so that together they fit a small heap. The room is held until the route returns. */
    private void reserve(long bytes) {
        if (bytes <= SMALL_BYTES) {
            return;
        }
        int share = (int) Math.min(budget, bytes);
        try {
            if (room.tryAcquire(share, 20, TimeUnit.SECONDS)) {
                RequestContextHolder.currentRequestAttributes()
                        .registerDestructionCallback(
                                "room", () -> room.release(share), RequestAttributes.SCOPE_REQUEST);
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Refusal(
                HttpStatus.SERVICE_UNAVAILABLE, "other large requests are under way; try again", Duration.ofSeconds(5));
    }
}
