package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.ir.ElementLayout;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.language.KernelSource;
import dev.dryrack.opencl.run.Argument;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Matches a spec's arguments to a kernel's parameters, and makes up what its buffers hold. */
record ArgumentBinding(KernelSource source) {
    private static final long MAX_BUFFER_BYTES = 1L << 44;

    /** Random integers are below this where no array is there to index. */
    private static final long USUAL_MAX = 256;

    /** A whole number from 1, given as itself or as an expression of macros. */
    static long count(JsonNode given, String pointer, long most, KernelSource source) {
        boolean whole = given.isNumber() && given.doubleValue() % 1 == 0 && Math.abs(given.doubleValue()) < 0x1p62;
        long count = whole ? given.asLong() : given.isString() ? source.evaluate(given.stringValue(), pointer) : 0;
        if (count < 1 || count > most) {
            throw new InvalidInputException(
                    pointer,
                    "expected a whole number from 1 up to " + most + ", or an expression of macros that gives one");
        }
        return count;
    }

    List<Argument> bind(List<KernelArgument> given) {
        List<KernelCode.Parameter> parameters = source.code().parameters();
        if (given.size() != parameters.size()) {
            String names = parameters.stream().map(KernelCode.Parameter::name).collect(Collectors.joining(", "));
            throw new InvalidInputException(
                    "/spec/arguments",
                    "expected " + parameters.size() + ", one for each of the kernel's parameters (" + names + "), not "
                            + given.size());
        }
        long[] lengths = IntStream.range(0, given.size())
                .mapToLong(at -> length(parameters.get(at), given.get(at), pointer(at)))
                .toArray();
        long shortest = source.code().regions().stream()
                .mapToLong(region -> region.parameter() < 0
                        ? region.bytes() / region.element().bytes()
                        : lengths[region.parameter()])
                .filter(length -> length > 1)
                .min()
                .orElse(USUAL_MAX);
        List<Argument> arguments = new ArrayList<>();
        for (int at = 0; at < given.size(); at++) {
            KernelArgument argument = given.get(at);
            ElementLayout layout = parameters.get(at).layout();
            Argument.Content content = argument.value() != null
                    ? values(argument.value(), layout, pointer(at) + "/value")
                    : madeUp(argument, at, lengths[at] * layout.leaves().size(), shortest);
            arguments.add(
                    parameters.get(at).region() == null
                            ? new Argument.ByValue(content)
                            : new Argument.Array(lengths[at], () -> content));
        }
        return arguments;
    }

    private static String pointer(int argument) {
        return "/spec/arguments/" + argument;
    }

    private long length(KernelCode.Parameter parameter, KernelArgument given, String pointer) {
        boolean filled = given.fill() != null || given.max() != null;
        if (parameter.region() == null) {
            if (given.value() == null || given.elements() != null || filled) {
                throw new InvalidInputException(
                        pointer, "'" + parameter.name() + "' is no pointer, so expected only a value");
            }
            return 1;
        }
        if (given.elements() == null) {
            throw new InvalidInputException(
                    pointer, "'" + parameter.name() + "' is a pointer, so expected its elements");
        }
        if (given.value() != null && filled) {
            throw new InvalidInputException(pointer, "expected a value, or a fill and a max, but not both");
        }
        return count(
                given.elements(),
                pointer + "/elements",
                MAX_BUFFER_BYTES / parameter.layout().bytes(),
                source);
    }

    /** One number for all of an element's scalars, or one for each. */
    private Argument.Content values(JsonNode given, ElementLayout layout, String pointer) {
        List<ElementLayout.Leaf> leaves = layout.leaves();
        if (given.isArray() && given.size() != leaves.size()) {
            throw new InvalidInputException(pointer, "expected one number, or a list of " + leaves.size());
        }
        long[] values = new long[leaves.size()];
        Arrays.setAll(
                values,
                at -> scalar(
                        given.isArray() ? given.path(at) : given, leaves.get(at).type(), pointer));
        return (position, type) -> values[(int) (position % values.length)];
    }

    private long scalar(JsonNode given, ScalarType type, String pointer) {
        JsonNode number = given.isString() ? Json.tree(source.evaluate(given.stringValue(), pointer)) : given;
        if (number.isNumber() && type.floating()) {
            return type.of(number.doubleValue());
        }
        if (number.isNumber() && number.doubleValue() % 1 == 0) {
            BigInteger whole = number.decimalValue().toBigInteger();
            boolean fits = type.signed()
                    ? whole.bitLength() < type.bits()
                    : whole.signum() >= 0 && whole.bitLength() <= type.bits();
            if (fits) {
                return type.wrap(whole.longValue());
            }
        }
        throw new InvalidInputException(pointer, "expected a number that the type " + type + " holds");
    }

    private Argument.Content madeUp(KernelArgument given, int argument, long scalars, long shortest) {
        JsonNode max = given.max();
        String pointer = pointer(argument) + "/max";
        double asked = max == null ? 0 : ScalarType.DOUBLE.number(scalar(max, ScalarType.DOUBLE, pointer));
        if (max != null && asked <= 0) {
            throw new InvalidInputException(pointer, "expected a number above 0");
        }
        if (given.fill() == KernelArgument.Fill.RAMP) {
            double step = max == null ? 1 : asked / scalars;
            return (position, type) -> type.of(position * step);
        }
        return (position, type) -> {
            double share = uniform(position + ((long) argument << 48));
            return type.of(share
                    * (max != null
                            ? asked
                            : type.floating() ? 1 : Math.min((double) shortest, type.number(type.max()) + 1)));
        };
    }

    /** From 0 and below 1, by SplitMix's mixing function, in as many bits as a float holds. */
    private static double uniform(long position) {
        long bits = (position + 1) * 0x9e37_79b9_7f4a_7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58_476d_1ce4_e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d0_49bb_1331_11ebL;
        return (bits >>> 40) * 0x1p-24;
    }
}
