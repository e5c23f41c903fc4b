package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression, with its names resolved. Its types are checked as it is lowered. */
sealed interface Expr {
    /** The operator, or else the first token. */
    Lexeme token();

    record Literal(Lexeme token, ScalarType type, long bits) implements Expr {}

    record Use(Lexeme token, Symbol.Variable variable) implements Expr {}

    /** {@code - + ! ~ * &} or {@code sizeof}. */
    record Prefix(Lexeme token, Expr operand) implements Expr {}

    record Infix(Lexeme token, Expr left, Expr right) implements Expr {}

    /**
     * Any assignment, increment or decrement.
     *
     * @param operator what combines the old value with the new, or empty
     */
    record Assignment(Lexeme token, String operator, Expr target, Expr value, boolean givesOld) implements Expr {}

    record Ternary(Lexeme token, Expr condition, Expr then, Expr otherwise) implements Expr {}

    record Subscript(Lexeme token, Expr array, Expr index) implements Expr {}

    /** A struct's field or a vector's components, which the token names. */
    record Member(Lexeme token, Expr owner) implements Expr {}

    /** A cast, or with several parts a vector literal. */
    record Cast(Lexeme token, ClType type, List<Expr> parts) implements Expr {}

    /** An initialiser in braces. */
    record Braces(Lexeme token, List<Expr> items) implements Expr {}

    /** @param routine null for a built-in function */
    record Invoke(Lexeme token, Symbol.@Nullable Routine routine, List<Expr> arguments) implements Expr {}

    /** Whether working it out changes nothing and reads no memory, so that it needs no branch to guard it. */
    static boolean harmless(Expr expr) {
        if (expr instanceof Use use) {
            return use.variable().qualifiers.space() == AddressSpace.PRIVATE;
        } else if (expr instanceof Prefix prefix) {
            return !prefix.token().is("*") && harmless(prefix.operand());
        } else if (expr instanceof Infix infix) {
            return harmless(infix.left()) && harmless(infix.right());
        } else if (expr instanceof Ternary ternary) {
            return harmless(ternary.condition()) && harmless(ternary.then()) && harmless(ternary.otherwise());
        } else if (expr instanceof Member member) {
            return harmless(member.owner());
        } else if (expr instanceof Cast cast) {
            return cast.parts().stream().allMatch(Expr::harmless);
        }
        return expr instanceof Literal;
    }
}
