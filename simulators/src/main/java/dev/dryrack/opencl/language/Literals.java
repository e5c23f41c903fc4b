package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.schema.InvalidInputException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers and characters, and works out the integer expressions that must be known while parsing. */
final class Literals {
    private static final Pattern INTEGER =
            Pattern.compile("(?:0x(\\p{XDigit}{1,40})|0([0-7]{0,40})|([1-9]\\d{0,40}))(u?l{0,2}|l{1,2}u)");
    private static final Pattern FLOATING = Pattern.compile(
            "((?:\\d++\\.\\d*+|\\.\\d++)(?:e[+-]?\\d++)?|\\d++e[+-]?\\d++|0x(?:\\p{XDigit}++\\.?|\\.\\p{XDigit})\\p{XDigit}*+p[+-]?\\d++)([fh]?)");

    private Literals() {}

    static Expr.Literal number(Lexeme token) {
        String text = token.text().toLowerCase(Locale.ROOT);
        Matcher floating = FLOATING.matcher(text);
        if (floating.matches()) {
            ScalarType type = switch (floating.group(2)) {
                case "f" -> ScalarType.FLOAT;
                case "h" -> ScalarType.HALF;
                default -> ScalarType.DOUBLE;
            };
            return new Expr.Literal(token, type, type.of(Double.parseDouble(floating.group(1))));
        }
        Matcher integer = INTEGER.matcher(text);
        if (!integer.matches()) {
            throw token.error(token + " is no number");
        }
        boolean decimal = integer.group(3) != null;
        BigInteger value = decimal
                ? new BigInteger(integer.group(3))
                : integer.group(1) != null
                        ? new BigInteger(integer.group(1), 16)
                        : new BigInteger("0" + integer.group(2), 8);
        if (value.bitLength() > Long.SIZE) {
            throw token.error(token + " is too large for any integer");
        }
        boolean unsigned = integer.group(4).contains("u");
        boolean narrow = !integer.group(4).contains("l")
                && value.bitLength() <= (unsigned || !decimal ? Integer.SIZE : Integer.SIZE - 1);
        int bytes = narrow ? Integer.BYTES : Long.BYTES;
        ScalarType type = ScalarType.integer(bytes, !unsigned && value.bitLength() < bytes * Byte.SIZE);
        return new Expr.Literal(token, type, value.longValue());
    }

    static Expr.Literal character(Lexeme token) {
        String inside = token.text().substring(1, token.text().length() - 1);
        try {
            String text = inside.matches("\\\\x\\p{XDigit}{1,2}")
                    ? Character.toString(Integer.parseInt(inside.substring(2), 16))
                    : inside.translateEscapes();
            if (text.length() == 1) {
                return new Expr.Literal(token, ScalarType.INT, (byte) text.charAt(0));
            }
        } catch (IllegalArgumentException unknownEscape) {
            // Refused below, as any other.
        }
        throw token.error("expected one character between the quotes");
    }

    /** The value of an expression of constant integers, at 64 bits. */
    static long valueOf(Expr expr) {
        if (expr instanceof Expr.Literal literal && !literal.type().floating()) {
            return literal.bits();
        } else if (expr instanceof Expr.Use use && use.variable().constant != null) {
            return use.variable().constant;
        } else if (expr instanceof Expr.Ternary ternary) {
            return valueOf(valueOf(ternary.condition()) != 0 ? ternary.then() : ternary.otherwise());
        } else if (expr instanceof Expr.Cast cast
                && cast.type() instanceof ClType.Numeric type
                && !type.scalar().floating()
                && cast.parts().size() == 1) {
            return type.scalar().wrap(valueOf(cast.parts().get(0)));
        } else if (expr instanceof Expr.Prefix prefix) {
            return valueOf(prefix);
        } else if (expr instanceof Expr.Infix infix) {
            return valueOf(infix);
        }
        throw notConstant(expr);
    }

    private static long valueOf(Expr.Prefix prefix) {
        Expr operand = prefix.operand();
        return switch (prefix.token().text()) {
            case "+" -> valueOf(operand);
            case "-" -> -valueOf(operand);
            case "~" -> ~valueOf(operand);
            case "!" -> valueOf(operand) == 0 ? 1 : 0;
            case "sizeof" -> declaredType(operand).bytes();
            default -> throw notConstant(prefix);
        };
    }

    private static ClType declaredType(Expr expr) {
        if (expr instanceof Expr.Use use) {
            return use.variable().type;
        }
        if (expr instanceof Expr.Subscript subscript && declaredType(subscript.array()) instanceof ClType.Array array) {
            return array.element();
        }
        throw notConstant(expr);
    }

    private static long valueOf(Expr.Infix infix) {
        String operator = infix.token().text();
        long left = valueOf(infix.left());
        if (operator.equals("&&") || operator.equals("||")) {
            boolean settled = (left != 0) == operator.equals("||");
            return (settled ? left : valueOf(infix.right())) != 0 ? 1 : 0;
        }
        long right = valueOf(infix.right());
        if (right == 0 && (operator.equals("/") || operator.equals("%"))) {
            throw infix.token().error("this divides by zero");
        }
        if (operator.equals(",")) {
            return right;
        }
        boolean swapped = Operators.swaps(operator);
        return new Op(
                        Operators.opcodeOf(operator),
                        ScalarType.LONG,
                        infix.token().position())
                .evaluate(ScalarType.LONG, swapped ? right : left, swapped ? left : right, 0);
    }

    private static InvalidInputException notConstant(Expr expr) {
        return expr.token().error("expected a constant whole number, but found " + expr.token());
    }
}
