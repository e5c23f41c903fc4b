package dev.dryrack.api.http;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.List;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses a query parameter that the route does not have, since a misspelt filter would otherwise match everything. */
final class QueryCheck implements HandlerInterceptor {
    private static final int MAX_VALUE_LENGTH = 40_000;

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getQueryString() != null && handler instanceof HandlerMethod route) {
            List<String> known = Arrays.stream(route.getMethod().getParameters())
                    .filter(parameter -> parameter.isAnnotationPresent(RequestParam.class))
                    .map(parameter -> parameter.getName())
                    .toList();
            request.getParameterMap().forEach((name, values) -> {
                String pointer = Violation.child("", name);
                if (!known.contains(name)) {
                    throw new InvalidInputException(pointer, Names.unknown("query parameter", name, known));
                }
                Arrays.stream(values).forEach(value -> Names.requirePlainText(pointer, value, MAX_VALUE_LENGTH));
            });
        }
        return true;
    }
}
