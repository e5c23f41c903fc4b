package dev.dryrack.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.units.ByteSize;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import tools.jackson.databind.JsonNode;

/** Fills {@link Body} parameters. The Content-Type is not looked at, since {@code curl -d} sends the wrong one. */
@Component
class BodyReader implements HandlerMethodArgumentResolver {
    private final Limits limits;

    BodyReader(Limits limits) {
        this.limits = limits;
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
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        if (parameter.getParameterType() == JsonNode.class) {
            return Json.parse(read(request, limits.body().toBytes()), limits.nesting());
        }
        byte[] bytes = read(request, limits.upload().toBytes());
        return parameter.getParameterType() == String.class ? new String(bytes, UTF_8) : bytes;
    }

    private static byte[] read(HttpServletRequest request, long limit) {
        try {
            if (request.getContentLengthLong() <= limit) {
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
}
