package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.MathFunction;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import dev.dryrack.opencl.ir.WorkItemQuery;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The built-in functions for work-items, memory and conversions. {@link MathBuiltIns} has the others. */
record BuiltIns(Operators operators) {
    private static final Pattern CONVERSION = Pattern.compile("convert_([a-z]+\\d*)(_sat)?(?:_rt([eznp]))?");
    private static final Pattern VECTOR_ACCESS = Pattern.compile("v(load|store)(_half)?(2|3|4|8|16)?");
    private static final Pattern ATOMIC =
            Pattern.compile("atom(?:ic)?_(add|sub|inc|dec|xchg|cmpxchg|min|max|and|or|xor)");
    private static final Set<String> BARRIERS = Set.of("barrier", "work_group_barrier");
    private static final Set<String> HINTS = Set.of("mem_fence", "read_mem_fence", "write_mem_fence", "prefetch");
    private static final Map<String, WorkItemQuery> QUERIES = Stream.of(WorkItemQuery.values())
            .collect(Collectors.toUnmodifiableMap(WorkItemQuery::toString, query -> query));

    static boolean has(String name) {
        Matcher conversion = CONVERSION.matcher(name);
        return QUERIES.containsKey(name)
                || BARRIERS.contains(name)
                || HINTS.contains(name)
                || ATOMIC.matcher(name).matches()
                || (VECTOR_ACCESS.matcher(name).matches() && !name.matches("vload|vstore"))
                || (conversion.matches() && TypeParser.numeric(conversion.group(1)) != null)
                || (name.startsWith("as_") && TypeParser.numeric(name.substring(3)) != null)
                || MathBuiltIns.has(name);
    }

    private Emitter out() {
        return operators.out();
    }

    Typed call(String name, List<Typed> arguments) {
        WorkItemQuery query = QUERIES.get(name);
        Matcher conversion = CONVERSION.matcher(name);
        Matcher access = VECTOR_ACCESS.matcher(name);
        Matcher atomic = ATOMIC.matcher(name);
        if (query != null) {
            return query(query, arguments);
        } else if (BARRIERS.contains(name)) {
            operators.requireArguments(name, arguments, 1);
            out().barrier();
            return Typed.NOTHING;
        } else if (HINTS.contains(name)) {
            out().forgetMemory();
            return Typed.NOTHING;
        } else if (atomic.matches()) {
            return atomic(name, atomic.group(1), arguments);
        } else if (access.matches()) {
            int width = access.group(3) == null ? 1 : Integer.parseInt(access.group(3));
            return vectorAccess(name, access.group(1).equals("store"), access.group(2) != null, width, arguments);
        } else if (conversion.matches() || name.startsWith("as_")) {
            operators.requireArguments(name, arguments, 1);
            return name.startsWith("as_")
                    ? reinterpret(arguments.get(0), requireNonNull(TypeParser.numeric(name.substring(3))))
                    : convert(arguments.get(0), conversion);
        }
        return new MathBuiltIns(operators).call(name, arguments);
    }

    private Typed query(WorkItemQuery query, List<Typed> arguments) {
        operators.requireArguments(query.toString(), arguments, query == WorkItemQuery.WORK_DIM ? 0 : 1);
        if (arguments.isEmpty()) {
            return Typed.of(out().convert(out().query(query, 0), ScalarType.UINT));
        }
        Value dimension = operators.integer(arguments.get(0));
        // Every dimension beyond the third answers as the fourth.
        Value answer = out().query(query, 3);
        for (int at = 0; at < 3; at++) {
            answer = out().select(
                            out().apply(Opcode.EQ, dimension, out().constant(dimension.type, at)),
                            out().query(query, at),
                            answer);
        }
        return Typed.of(answer);
    }

    private Place target(String name, Typed pointer, boolean writes) {
        if (!(pointer.type() instanceof ClType.Pointer type
                && type.target() instanceof ClType.Numeric element
                && element.width() == 1)) {
            throw operators.error(name + " needs a pointer to scalars, and has " + pointer.type());
        }
        if (writes && type.qualifiers().readOnly()) {
            throw operators.error(name + " cannot change what is const");
        }
        return operators.variables().follow(type, pointer.first());
    }

    private Typed atomic(String name, String how, List<Typed> arguments) {
        boolean steps = how.equals("inc") || how.equals("dec");
        operators.requireArguments(name, arguments, steps ? 1 : how.equals("cmpxchg") ? 3 : 2);
        Place place = target(name, arguments.get(0), true);
        ScalarType type = ((ClType.Numeric) place.type()).scalar();
        if (place.qualifiers().space() == AddressSpace.PRIVATE
                || type.bytes() < Integer.BYTES
                || (type.floating() && !how.equals("xchg"))) {
            throw operators.error(name + " works on global or local integers of 32 or 64 bits, not on "
                    + arguments.get(0).type());
        }
        List<Value> data = steps
                ? List.of(out().constant(type, 1))
                : arguments.stream()
                        .skip(1)
                        .map(value -> operators.convert(value, place.type()).first())
                        .toList();
        Op op = operators.variables().access(Opcode.ATOMIC, place, type, data);
        op.update = switch (how) {
            case "inc" -> Opcode.ADD;
            case "dec" -> Opcode.SUB;
            case "xchg" -> Opcode.MOVE;
            case "cmpxchg" -> Opcode.SELECT;
            default -> Opcode.valueOf(how.toUpperCase(Locale.ROOT));
        };
        return Typed.of(out().atomic(op));
    }

    private Typed vectorAccess(String name, boolean store, boolean half, int width, List<Typed> arguments) {
        operators.requireArguments(name, arguments, store ? 3 : 2);
        Place start = target(name, arguments.get(arguments.size() - 1), store);
        ClType.Numeric stored = new ClType.Numeric(((ClType.Numeric) start.type()).scalar(), width);
        if (half && stored.scalar() != ScalarType.HALF) {
            throw operators.error(name + " needs a pointer to half");
        }
        ClType.Numeric held = half ? stored.of(ScalarType.FLOAT) : stored;
        Value index = operators.integer(arguments.get(arguments.size() - 2));
        Place place = operators
                .variables()
                .element(start, stored, index, (long) width * stored.scalar().bytes());
        if (store) {
            Typed value = operators.convert(arguments.get(0), held);
            operators
                    .variables()
                    .write(
                            place,
                            operators
                                    .each(stored, at -> out().convert(value.part(at), stored.scalar()))
                                    .parts());
            return Typed.NOTHING;
        }
        Typed value = operators.variables().read(place);
        return operators.each(held, at -> out().convert(value.part(at), held.scalar()));
    }

    private Typed convert(Typed value, Matcher name) {
        ClType.Numeric from = operators.numeric(value);
        ClType.Numeric to = requireNonNull(TypeParser.numeric(name.group(1)));
        if (from.width() != to.width()) {
            throw operators.error(from + " cannot be converted to " + to);
        }
        boolean toInteger = !to.scalar().floating();
        MathFunction rounding = switch (requireNonNullElse(name.group(3), "z")) {
            case "e" -> MathFunction.RINT;
            case "p" -> MathFunction.CEIL;
            case "n" -> MathFunction.FLOOR;
            default -> null;
        };
        return operators.each(to, at -> {
            Value part = value.part(at);
            if (rounding != null && toInteger && part.type.floating()) {
                part = out().call(rounding, false, part);
            }
            return toInteger && name.group(2) != null
                    ? operators.saturate(part, to.scalar())
                    : out().convert(part, to.scalar());
        });
    }

    /** Components of another size are cut from, or put together in, unsigned integers, low part first. */
    private Typed reinterpret(Typed value, ClType.Numeric to) {
        ClType.Numeric from = operators.numeric(value);
        if (from.bytes() != to.bytes()) {
            throw operators.error(from + " and " + to + " differ in size");
        }
        int fromBytes = from.scalar().bytes();
        int toBytes = to.scalar().bytes();
        ScalarType wide = ScalarType.integer(Math.max(fromBytes, toBytes), false);
        IntFunction<Value> bits = at -> out().convert(
                        out().reinterpret(
                                        value.part(Math.min(at, from.width() - 1)),
                                        ScalarType.integer(fromBytes, false)),
                        wide);
        return operators.each(to, at -> {
            Value result = out().apply(
                            Opcode.SHR,
                            bits.apply(at * toBytes / fromBytes),
                            out().constant(wide, (long) at * toBytes % fromBytes * Byte.SIZE));
            for (int next = 1; next < toBytes / fromBytes; next++) {
                Value shifted = out().apply(
                                Opcode.SHL,
                                bits.apply(at * toBytes / fromBytes + next),
                                out().constant(wide, (long) next * fromBytes * Byte.SIZE));
                result = out().apply(Opcode.OR, result, shifted);
            }
            return out().reinterpret(out().convert(result, ScalarType.integer(toBytes, false)), to.scalar());
        });
    }
}
