package dev.dryrack.opencl.language;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement. */
sealed interface Stmt {
    record Sequence(List<Stmt> statements) implements Stmt {}

    record Declaration(Symbol.Variable variable, @Nullable Expr initialiser) implements Stmt {}

    record Evaluate(Expr expr) implements Stmt {}

    record If(Expr condition, Stmt then, Stmt otherwise) implements Stmt {}

    /** {@code break}, {@code continue} or {@code return}. */
    record Jump(Lexeme token, @Nullable Expr value) implements Stmt {}

    record Switch(Expr value, List<Case> cases) implements Stmt {}

    /** @param value null for {@code default} */
    record Case(Lexeme token, @Nullable Long value, List<Stmt> statements) {}

    /**
     * Any loop. A {@code for} loop's first clause is a statement before it.
     *
     * @param unroll what a pragma asks for, or 0
     */
    record Loop(Lexeme token, Expr condition, Stmt body, Stmt step, int unroll, Summary head, Summary inside)
            implements Stmt {
        static final int FULLY = Integer.MAX_VALUE;

        boolean testsFirst() {
            return !token.is("do");
        }

        boolean assigns(Symbol.Variable variable) {
            return head.assigned.contains(variable) || inside.assigned.contains(variable);
        }
    }

    /** What the parser noted of a stretch of source, for the choice of how to unroll a loop. */
    final class Summary {
        final Set<Symbol.Variable> assigned = new HashSet<>();

        /** About how many tokens it is, with its loops and calls counted out. */
        long weight;

        boolean loops;
        boolean jumps;
        boolean indexesPrivateArray;

        void add(Summary inner, int times) {
            assigned.addAll(inner.assigned);
            weigh(inner.weight * times);
            loops |= inner.loops;
            jumps |= inner.jumps;
            indexesPrivateArray |= inner.indexesPrivateArray;
        }

        void weigh(long tokens) {
            weight = Math.min(Integer.MAX_VALUE, weight + tokens);
        }
    }
}
