package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.ir.MathFunction;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The built-in functions on numbers. Most are a few operators on each component. */
record MathBuiltIns(Operators operators) {
    private static final Map<String, MathFunction> FUNCTIONS = Stream.of(MathFunction.values())
            .collect(Collectors.toUnmodifiableMap(MathFunction::toString, function -> function));

    /** The others, by how many arguments they take. */
    private static final List<Set<String>> COMPOSED = List.of(
            Set.of(),
            words("abs degrees radians sinpi cospi length normalize any all isnan isinf isfinite signbit"),
            words(
                    "min max fmin fmax step divide powr pown mul24 rotate abs_diff add_sat sub_sat hadd rhadd dot cross distance"
                            + " sincos fract modf isequal isnotequal isless islessequal isgreater isgreaterequal"),
            words("mad fma mad24 mad_hi clamp mix smoothstep select bitselect"));

    private static final Set<String> ON_INTEGERS =
            words("abs mul24 mad24 mad_hi rotate abs_diff add_sat sub_sat hadd rhadd any all clz popcount mul_hi");
    private static final Set<String> TWO_RESULTS = words("sincos fract modf");
    private static final Set<String> ON_EITHER = words("min max clamp select bitselect");
    private static final Map<String, String> RELATIONS = Map.of(
            "isequal",
            "==",
            "isnotequal",
            "!=",
            "isless",
            "<",
            "islessequal",
            "<=",
            "isgreater",
            ">",
            "isgreaterequal",
            ">=");

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    static boolean has(String name) {
        return arityOf(plain(name)) > 0;
    }

    private static String plain(String name) {
        return name.replaceFirst("^(native|half|fast)_", "");
    }

    private static int arityOf(String name) {
        MathFunction function = FUNCTIONS.get(name);
        return function != null
                ? function.arity
                : IntStream.range(0, COMPOSED.size())
                        .filter(count -> COMPOSED.get(count).contains(name))
                        .sum();
    }

    private Emitter out() {
        return operators.out();
    }

    Typed call(String fullName, List<Typed> arguments) {
        String name = plain(fullName);
        boolean quick = !name.equals(fullName);
        operators.requireArguments(fullName, arguments, arityOf(name));
        if (name.equals("select")) {
            return select(arguments);
        }
        List<Typed> numbers = TWO_RESULTS.contains(name) ? arguments.subList(0, 1) : arguments;
        ClType.Numeric type = typeOf(name, numbers);
        List<Typed> in =
                numbers.stream().map(argument -> widen(name, argument, type)).toList();
        Typed x = in.get(0);
        Typed y = in.get(in.size() / 2);
        if (RELATIONS.containsKey(name)) {
            return operators.binary(requireNonNull(RELATIONS.get(name)), x, y);
        }
        return switch (name) {
            case "dot" -> Typed.of(dot(x, y));
            case "length" -> length(x, quick);
            case "distance" -> length(operators.binary("-", x, y), quick);
            case "normalize" -> operators.binary("*", x, Typed.of(out().call(MathFunction.RSQRT, quick, dot(x, x))));
            case "cross" -> cross(type, x, y);
            case "any", "all" ->
                Typed.of(x.parts().stream()
                        .map(operators::topBit)
                        .reduce((a, b) -> out().apply(name.equals("any") ? Opcode.OR : Opcode.AND, a, b))
                        .orElseThrow());
            case "isnan", "isinf", "isfinite", "signbit" -> operators.truths(type, at -> test(name, x.part(at)));
            case "sincos", "fract", "modf" -> twoResults(name, x, arguments.get(1));
            default -> {
                boolean unsigned = name.equals("abs") || name.equals("abs_diff");
                ClType.Numeric result =
                        unsigned ? type.of(ScalarType.integer(type.scalar().bytes(), false)) : type;
                Typed z = in.get(in.size() - 1);
                yield operators.each(
                        result,
                        at -> out().convert(
                                        component(name, quick, x.part(at), y.part(at), z.part(at)), result.scalar()));
            }
        };
    }

    /** The type that the arguments have in common, leaving out an exponent. */
    private ClType.Numeric typeOf(String name, List<Typed> arguments) {
        ClType.Numeric type = operators.numeric(arguments.get(0));
        boolean exponent = name.equals("pown") || name.equals("ldexp");
        for (Typed argument : exponent ? List.<Typed>of() : arguments) {
            ClType.Numeric next = operators.numeric(argument);
            type = next.equals(type) ? type : operators.common(type, next);
        }
        if (!ON_EITHER.contains(name) && type.scalar().floating() == ON_INTEGERS.contains(name)) {
            throw operators.error(name + " needs "
                    + (ON_INTEGERS.contains(name) ? "integers" : "floating-point numbers") + ", and has " + type);
        }
        return type;
    }

    private Typed widen(String name, Typed argument, ClType.Numeric type) {
        int width = operators.numeric(argument).width();
        if (width != 1 && width != type.width()) {
            throw operators.error(name + " cannot mix " + type + " and " + argument.type());
        }
        return operators.each(type, at -> out().convert(argument.part(at), type.scalar()));
    }

    private Value component(String name, boolean quick, Value x, Value y, Value z) {
        Emitter out = out();
        ScalarType type = x.type;
        Value one = out.number(type, 1);
        return switch (name) {
            case "min", "fmin" -> out.apply(Opcode.MIN, x, y);
            case "max", "fmax" -> out.apply(Opcode.MAX, x, y);
            case "clamp" -> clamp(x, y, z);
            case "mad", "fma" -> out.apply(Opcode.MAD, x, y, z);
            case "mul24" -> out.apply(Opcode.MUL, x, y);
            case "mad24" -> out.apply(Opcode.ADD, out.apply(Opcode.MUL, x, y), z);
            case "mad_hi" -> out.apply(Opcode.ADD, out.call(MathFunction.MUL_HI, false, x, y), z);
            case "divide" -> out.apply(Opcode.MUL, x, out.call(MathFunction.RECIP, true, y));
            case "mix" -> out.apply(Opcode.MAD, out.apply(Opcode.SUB, y, x), z, x);
            case "step" -> out.select(out.apply(Opcode.LT, y, x), out.number(type, 0), one);
            case "degrees" -> out.apply(Opcode.MUL, x, out.number(type, 180 / Math.PI));
            case "radians" -> out.apply(Opcode.MUL, x, out.number(type, Math.PI / 180));
            case "sinpi", "cospi" ->
                component(name.substring(0, 3), quick, out.apply(Opcode.MUL, x, out.number(type, Math.PI)), y, z);
            case "pow", "powr", "pown" ->
                y.equals(out.number(type, 2)) ? out.apply(Opcode.MUL, x, x) : out.call(MathFunction.POW, quick, x, y);
            case "smoothstep" -> {
                Value along = out.apply(Opcode.DIV, out.apply(Opcode.SUB, z, x), out.apply(Opcode.SUB, y, x));
                Value t = clamp(along, out.number(type, 0), one);
                yield out.apply(
                        Opcode.MUL,
                        out.apply(Opcode.MUL, t, t),
                        out.apply(Opcode.MAD, t, out.number(type, -2), out.number(type, 3)));
            }
            case "abs" -> type.signed() ? out.apply(Opcode.MAX, x, out.apply(Opcode.SUB, out.number(type, 0), x)) : x;
            case "abs_diff" -> out.apply(Opcode.SUB, out.apply(Opcode.MAX, x, y), out.apply(Opcode.MIN, x, y));
            case "hadd", "rhadd" ->
                out.apply(
                        name.equals("hadd") ? Opcode.ADD : Opcode.SUB,
                        out.apply(name.equals("hadd") ? Opcode.AND : Opcode.OR, x, y),
                        out.apply(Opcode.SHR, out.apply(Opcode.XOR, x, y), one));
            case "add_sat", "sub_sat" -> {
                if (type.bytes() == Long.BYTES) {
                    throw operators.error(name + " is not supported on 64 bits");
                }
                ScalarType wide = type.bytes() < Integer.BYTES ? ScalarType.INT : ScalarType.LONG;
                Opcode opcode = name.equals("add_sat") ? Opcode.ADD : Opcode.SUB;

                yield operators.saturate(out.apply(opcode, out.convert(x, wide), out.convert(y, wide)), type);
            }
            case "rotate" -> {
                ScalarType bits = ScalarType.integer(type.bytes(), false);
                Value value = out.convert(x, bits);
                Value by = out.convert(y, bits);
                Value back = out.apply(Opcode.SUB, out.constant(bits, 0), by);
                yield out.apply(Opcode.OR, out.apply(Opcode.SHL, value, by), out.apply(Opcode.SHR, value, back));
            }
            case "bitselect" -> {
                ScalarType bits = ScalarType.integer(type.bytes(), false);
                Value first = out.reinterpret(x, bits);
                Value differing = out.apply(Opcode.XOR, first, out.reinterpret(y, bits));
                yield out.reinterpret(
                        out.apply(Opcode.XOR, first, out.apply(Opcode.AND, differing, out.reinterpret(z, bits))), type);
            }
            default -> {
                MathFunction function = requireNonNull(FUNCTIONS.get(name));
                yield function.arity == 1 ? out.call(function, quick, x) : out.call(function, quick, x, y);
            }
        };
    }

    private Value clamp(Value value, Value least, Value most) {
        return out().apply(Opcode.MIN, out().apply(Opcode.MAX, value, least), most);
    }

    private Value test(String name, Value x) {
        Value infinity = out().number(x.type, Double.POSITIVE_INFINITY);
        return switch (name) {
            case "isnan" -> out().apply(Opcode.NE, x, x);
            case "signbit" -> operators.topBit(x);
            default ->
                out().apply(
                                name.equals("isinf") ? Opcode.EQ : Opcode.LT,
                                out().call(MathFunction.FABS, false, x),
                                infinity);
        };
    }

    private Value dot(Typed x, Typed y) {
        Value sum = out().apply(Opcode.MUL, x.first(), y.first());
        for (int at = 1; at < x.parts().size(); at++) {
            sum = out().apply(Opcode.MAD, x.part(at), y.part(at), sum);
        }
        return sum;
    }

    private Typed length(Typed x, boolean quick) {
        return Typed.of(out().call(MathFunction.SQRT, quick, dot(x, x)));
    }

    private Typed cross(ClType.Numeric type, Typed x, Typed y) {
        if (type.width() != 3 && type.width() != 4) {
            throw operators.error("cross needs vectors of 3 or 4 components");
        }
        return operators.each(
                type,
                at -> at == 3
                        ? out().number(type.scalar(), 0)
                        : out().apply(
                                        Opcode.SUB,
                                        out().apply(Opcode.MUL, x.part((at + 1) % 3), y.part((at + 2) % 3)),
                                        out().apply(Opcode.MUL, x.part((at + 2) % 3), y.part((at + 1) % 3))));
    }

    /** The second result goes through a pointer. */
    private Typed twoResults(String name, Typed x, Typed address) {
        if (!(address.type() instanceof ClType.Pointer pointer
                && pointer.target().equals(x.type()))) {
            throw operators.error(name + " needs a pointer to " + x.type());
        }
        Typed second = call(name.equals("sincos") ? "cos" : name.equals("fract") ? "floor" : "trunc", List.of(x));
        operators.variables().write(operators.variables().follow(pointer, address.first()), second.parts());
        return name.equals("sincos") ? call("sin", List.of(x)) : operators.binary("-", x, second);
    }

    private Typed select(List<Typed> arguments) {
        Typed mask = arguments.get(2);
        if (operators.numeric(mask).width() > 1) {
            return operators.blend(mask, arguments.get(1), arguments.get(0));
        }
        ClType.Numeric type = typeOf("select", arguments.subList(0, 2));
        Typed otherwise = operators.convert(arguments.get(0), type);
        Typed then = operators.convert(arguments.get(1), type);
        return operators.each(type, at -> out().select(operators.truth(mask), then.part(at), otherwise.part(at)));
    }
}
