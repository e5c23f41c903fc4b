package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The identities of integers that every compiler uses. Constants are moved to the outside of a sum, where a load or a
 * store takes them as its offset. Floating-point arithmetic is left as it is written.
 */
final class Algebra {
    private Algebra() {}

    /** The result in a simpler form, or null if there is none. */
    static @Nullable Value simplify(Emitter out, Opcode opcode, Value a, Value b) {
        ScalarType type = a.type;
        if (type.floating() || (a.constant() && b.constant())) {
            return null;
        }
        if (a.constant() && opcode.commutative()) {
            return out.apply(opcode, b, a);
        }
        if (b.constant()) {
            return withConstant(out, opcode, a, b);
        }
        Op left = plusConstant(a);
        Op right = plusConstant(b);
        if (left != null && (opcode == Opcode.ADD || opcode == Opcode.SUB)) {
            return out.apply(Opcode.ADD, out.apply(opcode, left.operands[0], b), left.operands[1]);
        }
        if (right != null && (opcode == Opcode.ADD || opcode == Opcode.SUB)) {
            return out.apply(opcode, out.apply(opcode, a, right.operands[0]), right.operands[1]);
        }
        return null;
    }

    /** The sum that gives a value, if its second part is a constant. */
    static @Nullable Op plusConstant(Value value) {
        Op sum = value.from(Opcode.ADD);
        return sum != null && sum.operands[1].constant() ? sum : null;
    }

    private static @Nullable Value withConstant(Emitter out, Opcode opcode, Value a, Value b) {
        ScalarType type = a.type;
        Op sum = plusConstant(a);
        switch (opcode) {
            case SUB -> {
                return out.apply(Opcode.ADD, a, out.constant(type, type.wrap(-b.bits)));
            }
            case ADD -> {
                if (sum != null) {
                    return out.apply(Opcode.ADD, sum.operands[0], out.apply(Opcode.ADD, sum.operands[1], b));
                }
                return b.bits == 0 ? a : null;
            }
            case MUL -> {
                if (b.bits == 0 || b.bits == 1) {
                    return b.bits == 0 ? b : a;
                }
                return sum == null
                        ? null
                        : out.apply(
                                Opcode.ADD,
                                out.apply(Opcode.MUL, sum.operands[0], b),
                                out.apply(Opcode.MUL, sum.operands[1], b));
            }
            case DIV -> {
                return b.bits == 1 ? a : null;
            }
            case OR, XOR, SHL, SHR -> {
                return b.bits == 0 ? a : null;
            }
            case NE -> {
                return b.bits == 0 && a.definition != null && a.definition.opcode.comparison() ? a : null;
            }
            default -> {
                return null;
            }
        }
    }
}
