package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import dev.dryrack.schema.InvalidInputException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** OpenCL C's conversions and operators, on values that have been lowered. */
record Operators(Emitter out, Variables variables) {
    private static final Set<Opcode> INTEGERS_ONLY =
            Set.of(Opcode.REM, Opcode.AND, Opcode.OR, Opcode.XOR, Opcode.SHL, Opcode.SHR);

    static Opcode opcodeOf(String operator) {
        return switch (operator) {
            case "+" -> Opcode.ADD;
            case "-" -> Opcode.SUB;
            case "*" -> Opcode.MUL;
            case "/" -> Opcode.DIV;
            case "%" -> Opcode.REM;
            case "&", "&&" -> Opcode.AND;
            case "|", "||" -> Opcode.OR;
            case "^" -> Opcode.XOR;
            case "<<" -> Opcode.SHL;
            case ">>" -> Opcode.SHR;
            case "<", ">" -> Opcode.LT;
            case "<=", ">=" -> Opcode.LE;
            case "==" -> Opcode.EQ;
            case "!=" -> Opcode.NE;
            default -> throw new IllegalArgumentException(operator);
        };
    }

    /** Whether its opcode takes the operands the other way round. */
    static boolean swaps(String operator) {
        return operator.equals(">") || operator.equals(">=");
    }

    InvalidInputException error(String what) {
        return out.position.error(what);
    }

    void requireArguments(String function, List<Typed> arguments, int count) {
        if (arguments.size() != count) {
            throw error(function + " takes " + count + (count == 1 ? " argument" : " arguments") + ", not "
                    + arguments.size());
        }
    }

    /** The nearest value that an integer type holds. */
    Value saturate(Value value, ScalarType to) {
        ScalarType from = value.type;
        if (from.floating()) {
            // At the top the type's greatest value may round up, so that side is chosen after converting.
            Value held = out.convert(out.apply(Opcode.MAX, value, out.number(from, to.number(to.min()))), to);
            Value within = out.apply(Opcode.LT, value, out.number(from, to.number(to.max())));
            return out.select(within, held, out.constant(to, to.max()));
        }
        Value held = to.min() > from.min() ? out.apply(Opcode.MAX, value, out.constant(from, to.min())) : value;
        boolean narrower = Long.compareUnsigned(to.max(), from.max()) < 0;
        return out.convert(narrower ? out.apply(Opcode.MIN, held, out.constant(from, to.max())) : held, to);
    }

    ClType.Numeric numeric(Typed value) {
        if (value.type() instanceof ClType.Numeric type) {
            return type;
        }
        throw error("expected a number or a vector, but this is " + value.type());
    }

    Value integer(Typed value) {
        if (value.type() instanceof ClType.Numeric type
                && type.width() == 1
                && !type.scalar().floating()) {
            return out.convert(value.first(), promoted(type).scalar());
        }
        throw error("expected an integer, but this is " + value.type());
    }

    /** 1 or 0, from a scalar or a pointer. */
    Value truth(Typed value) {
        if (!(value.type() instanceof ClType.Pointer) && numeric(value).width() != 1) {
            throw error("a condition is a scalar, and this is " + value.type() + "; use any() or all()");
        }
        return nonZero(value.first());
    }

    Value nonZero(Value value) {
        return out.apply(Opcode.NE, value, out.constant(value.type, 0));
    }

    /** As an assignment converts. */
    Typed convert(Typed value, ClType type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (type instanceof ClType.Numeric to && value.type() instanceof ClType.Numeric from && from.width() == 1) {
            return new Typed(to, Collections.nCopies(to.width(), out.convert(value.first(), to.scalar())));
        }
        if (type instanceof ClType.Pointer to) {
            boolean sameSpace = value.type() instanceof ClType.Pointer from
                    && from.qualifiers().space() == to.qualifiers().space();
            boolean nothing =
                    value.type().equals(ClType.Numeric.INT) && value.first().constant() && value.first().bits == 0;
            if (sameSpace || nothing) {
                return new Typed(to, List.of(out.convert(value.first(), ScalarType.ULONG)));
            }
        }
        boolean vectors = type instanceof ClType.Numeric
                && value.type() instanceof ClType.Numeric
                && value.type().scalars() == type.scalars();
        throw error(value.type() + " cannot be used as " + type + (vectors ? "; use convert_" + type : ""));
    }

    Typed cast(Typed value, ClType type) {
        if (type.equals(ClType.Nothing.VOID)) {
            return Typed.NOTHING;
        }
        if (value.type() instanceof ClType.Pointer && type instanceof ClType.Numeric) {
            return convert(Typed.of(value.first()), type);
        }
        return type instanceof ClType.Pointer && value.type() instanceof ClType.Numeric
                ? new Typed(type, List.of(out.convert(integer(value), ScalarType.ULONG)))
                : convert(value, type);
    }

    static ClType.Numeric promoted(ClType.Numeric type) {
        return type.width() == 1 && type.scalar().compareTo(ScalarType.INT) < 0 ? ClType.Numeric.INT : type;
    }

    /** The type that an operator on both works in. The scalar types are declared in the order of their ranks. */
    ClType.Numeric common(ClType.Numeric a, ClType.Numeric b) {
        if (a.width() == 1 && b.width() == 1) {
            return promoted(a.scalar().compareTo(b.scalar()) > 0 ? a : b);
        }
        ClType.Numeric vector = a.width() > 1 ? a : b;
        ClType.Numeric other = a.width() > 1 ? b : a;
        if (other.width() > 1
                ? !a.equals(b)
                : other.scalar().floating() && !vector.scalar().floating()) {
            throw error(a + " and " + b + " cannot be mixed");
        }
        return vector;
    }

    Typed each(ClType.Numeric type, IntFunction<Value> component) {
        return new Typed(type, out.componentwise(type.width(), component));
    }

    /** A condition for each component: 1 for a scalar that holds, and all bits for a vector's component. */
    Typed truths(ClType.Numeric compared, IntFunction<Value> holds) {
        ScalarType type = compared.truth().scalar();
        return each(
                compared.truth(),
                at -> compared.width() == 1
                        ? holds.apply(at)
                        : out.select(holds.apply(at), out.constant(type, -1), out.constant(type, 0)));
    }

    Typed unary(String operator, Typed operand) {
        if (operator.equals("!")) {
            ClType.Numeric type = operand.type() instanceof ClType.Pointer ? ClType.Numeric.SIZE : numeric(operand);
            return truths(type, at -> out.apply(Opcode.EQ, operand.part(at), out.constant(type.scalar(), 0)));
        }
        ClType.Numeric type = promoted(numeric(operand));
        Typed value = convert(operand, type);
        return switch (operator) {
            // Taking a number from minus zero flips its sign, whatever it is.
            case "-" -> each(type, at -> out.apply(Opcode.SUB, out.number(type.scalar(), -0.0), value.part(at)));
            case "~" -> binary("^", value, Typed.of(out.constant(ScalarType.INT, -1)));
            default -> value;
        };
    }

    Typed binary(String operator, Typed left, Typed right) {
        Opcode opcode = opcodeOf(operator);
        if (swaps(operator)) {
            return binary(operator.replace('>', '<'), right, left);
        }
        if (left.type() instanceof ClType.Pointer || right.type() instanceof ClType.Pointer) {
            return onPointers(opcode, left, right);
        }
        boolean shift = opcode == Opcode.SHL || opcode == Opcode.SHR;
        ClType.Numeric type = shift ? promoted(numeric(left)) : common(numeric(left), numeric(right));
        if (operator.equals("&&") || operator.equals("||")) {
            return truths(type, at -> out.apply(opcode, nonZero(left.part(at)), nonZero(right.part(at))));
        }
        if (INTEGERS_ONLY.contains(opcode)
                && (type.scalar().floating() || numeric(right).scalar().floating())) {
            throw error("this operator needs integers, and has " + left.type() + " and " + right.type());
        }
        if (right.parts().size() > 1 && right.parts().size() != type.width()) {
            throw error(left.type() + " and " + right.type() + " cannot be mixed");
        }
        IntFunction<Value> component = at -> out.apply(
                opcode, out.convert(left.part(at), type.scalar()), out.convert(right.part(at), type.scalar()));
        return opcode.comparison() ? truths(type, component) : each(type, component);
    }

    private Typed onPointers(Opcode opcode, Typed left, Typed right) {
        if (!(left.type() instanceof ClType.Pointer pointer)) {
            return opcode == Opcode.ADD
                    ? onPointers(opcode, right, left)
                    : onPointers(opcode, convert(left, right.type()), right);
        }
        long stride = Math.max(1, pointer.target().bytes());
        if (opcode.comparison()) {
            return Typed.of(
                    out.apply(opcode, left.first(), convert(right, pointer).first()));
        }
        if (opcode == Opcode.SUB && right.type() instanceof ClType.Pointer) {
            Value bytes = out.convert(out.apply(opcode, left.first(), right.first()), ScalarType.LONG);
            return Typed.of(out.apply(Opcode.DIV, bytes, out.constant(ScalarType.LONG, stride)));
        }
        if (opcode != Opcode.ADD && opcode != Opcode.SUB) {
            throw error("this operator cannot take a pointer");
        }
        return new Typed(
                pointer,
                List.of(out.apply(opcode, left.first(), variables.times(integer(right), stride, ScalarType.ULONG))));
    }

    /** For each component, the first value where the mask's top bit is set. */
    Typed blend(Typed mask, Typed then, Typed otherwise) {
        ClType.Numeric type = new ClType.Numeric(
                common(numeric(then), numeric(otherwise)).scalar(),
                numeric(mask).width());
        Typed a = convert(then, type);
        Typed b = convert(otherwise, type);
        return each(type, at -> out.select(topBit(mask.part(at)), a.part(at), b.part(at)));
    }

    Value topBit(Value value) {
        Op choice = value.from(Opcode.SELECT);
        if (choice != null
                && choice.operands[1].equals(out.constant(value.type, -1))
                && choice.operands[2].equals(out.constant(value.type, 0))) {
            return choice.operands[0];
        }
        ScalarType signed = ScalarType.integer(value.type.bytes(), true);
        return out.apply(Opcode.LT, out.reinterpret(value, signed), out.constant(signed, 0));
    }
}
