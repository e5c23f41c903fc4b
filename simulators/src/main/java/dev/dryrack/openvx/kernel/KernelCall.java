package dev.dryrack.openvx.kernel;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.openvx.image.Border;
import dev.dryrack.openvx.image.Format;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A node's inputs and parameters, as its kernel sees them. Errors have pointers relative to the node. */
final class KernelCall {
    private final String kernel;
    private final List<ImageType> inputs;
    private final ObjectNode params;
    private final Border border;
    private boolean paramsRead;

    KernelCall(String kernel, List<ImageType> inputs, ObjectNode params, Border border) {
        this.kernel = kernel;
        this.inputs = inputs;
        this.params = params;
        this.border = border;
    }

    Border border() {
        return border;
    }

    <P> P params(Class<P> type) {
        paramsRead = true;
        return Binder.read(type, params, "/params");
    }

    void refuseUnreadParams() {
        if (!paramsRead && !params.isEmpty()) {
            throw new InvalidInputException(
                    Violation.child("/params", params.propertyNames().iterator().next()),
                    kernel + " has no parameters");
        }
    }

    /** The inputs, which must be this many, and each of one of these formats. */
    List<ImageType> inputs(int count, Format... formats) {
        if (inputs.size() != count) {
            throw new InvalidInputException(
                    "/inputs",
                    kernel + " takes " + count + (count == 1 ? " image" : " images") + ", not " + inputs.size());
        }
        for (int i = 0; i < count; i++) {
            if (!List.of(formats).contains(inputs.get(i).format())) {
                throw mismatch(i, either(formats));
            }
        }
        return inputs;
    }

    ImageType input(Format... formats) {
        return inputs(1, formats).get(0);
    }

    /** Two inputs of one size. */
    List<ImageType> pair(Format... formats) {
        ImageType first = inputs(2, formats).get(0);
        require(1, first.as(inputs.get(1).format()));
        return inputs;
    }

    void require(int input, ImageType type) {
        if (!inputs.get(input).equals(type)) {
            throw mismatch(input, type.toString());
        }
    }

    /** The {@code outputFormat} that was asked for, or else the first that is allowed. */
    Format output(@Nullable Format asked, Format... allowed) {
        if (asked != null && !List.of(allowed).contains(asked)) {
            throw new InvalidInputException(
                    "/params/outputFormat", kernel + " gives " + either(allowed) + " from these inputs, not " + asked);
        }
        return requireNonNullElse(asked, allowed[0]);
    }

    static void requireOneOf(String field, int value, Integer... allowed) {
        if (!List.of(allowed).contains(value)) {
            throw new InvalidInputException("/" + field, "expected one of " + List.of(allowed) + ", not " + value);
        }
    }

    static void requireOrdered(int lower, int upper) {
        if (lower > upper) {
            throw new InvalidInputException("/lower", "expected at most upper, which is " + upper);
        }
    }

    private InvalidInputException mismatch(int input, String expected) {
        return new InvalidInputException(
                "/inputs/" + input, kernel + " takes " + expected + " here, but this image is " + inputs.get(input));
    }

    private static String either(Format... formats) {
        return Arrays.stream(formats).map(Format::name).collect(joining(" or "));
    }
}
