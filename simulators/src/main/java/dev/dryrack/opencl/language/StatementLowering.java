package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns statements into structured control flow. Every call is inlined, and loops are unrolled as compilers do. */
final class StatementLowering {
    /** A loop of known trips is unrolled whole if that comes to no more than this many tokens. */
    private static final int WHOLE = 1600;

    /** The same where that would let a private array live in registers. */
    private static final int WHOLE_FOR_REGISTERS = 40_000;

    private static final int MAX_TRIPS = 64;
    private static final int MAX_TRIPS_ASKED = 4096;

    /** Another innermost loop of up to this many tokens is unrolled in part, so that its loads overlap. */
    private static final int SMALL = 64;

    private static final int PART = 4;

    private record OpenCall(Symbol.Routine routine, ControlNode.Scope end, Place result) {}

    final ExpressionLowering expressions;
    private final Emitter out;
    private final Variables variables;
    private final Deque<OpenCall> calls = new ArrayDeque<>();
    private final Deque<ControlNode.Scope> breaks = new ArrayDeque<>();
    private final Deque<ControlNode.Scope> continues = new ArrayDeque<>();

    StatementLowering(Emitter out, Variables variables, int visits) {
        this.out = out;
        this.variables = variables;
        expressions = new ExpressionLowering(
                out,
                variables,
                visits,
                (call, arguments) -> inline(call.token(), requireNonNull(call.routine()), arguments));
    }

    Typed inline(Lexeme at, Symbol.Routine routine, List<Typed> arguments) {
        Stmt body = routine.body;
        if (body == null) {
            throw at.error(at + " is declared, but never defined");
        }
        if (calls.stream().anyMatch(call -> call.routine().equals(routine))) {
            throw at.error(at + " calls itself, and OpenCL C has no recursion");
        }
        if (arguments.size() != routine.parameters.size()) {
            throw at.error(at + " takes " + routine.parameters.size() + " arguments, not " + arguments.size());
        }
        for (int position = 0; position < arguments.size(); position++) {
            Symbol.Variable parameter = routine.parameters.get(position);
            Typed argument = expressions.operators.convert(arguments.get(position), parameter.type);
            variables.write(variables.declare(parameter, List.of()), argument.parts());
        }
        Place result = variables.temporary(routine.result);
        out.scope(end -> {
            calls.push(new OpenCall(routine, end, result));
            lower(body);
            calls.pop();
        });
        return routine.result.scalars() == 0 ? Typed.NOTHING : variables.read(result);
    }

    void lower(Stmt statement) {
        if (!out.reachable()) {
            return;
        }
        expressions.enter();
        if (statement instanceof Stmt.Sequence sequence) {
            for (Stmt next : sequence.statements()) {
                lower(next);
            }
        } else if (statement instanceof Stmt.Declaration declaration) {
            declare(declaration.variable(), declaration.initialiser());
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            expressions.value(evaluate.expr());
        } else if (statement instanceof Stmt.If choice) {
            out.branch(
                    expressions.condition(choice.condition()),
                    () -> lower(choice.then()),
                    () -> lower(choice.otherwise()));
        } else if (statement instanceof Stmt.Jump jump) {
            jump(jump);
        } else if (statement instanceof Stmt.Switch choice) {
            Value value = expressions.operators.integer(expressions.value(choice.value()));
            breakable(end -> cases(value, choice.cases(), new ArrayDeque<>(), end));
        } else {
            loop((Stmt.Loop) statement);
        }
        expressions.leave();
    }

    private void declare(Symbol.Variable variable, @Nullable Expr initialiser) {
        out.position = variable.name.position();
        if (variable.qualifiers.space() == AddressSpace.CONSTANT && initialiser != null) {
            List<Value> initial = expressions.initial(variable.type, initialiser);
            if (!initial.stream().allMatch(Value::constant)) {
                throw variable.name.error("the value of a constant variable must be known before the kernel runs");
            }
            variables.declare(
                    variable, initial.stream().map(value -> value.bits).toList());
        } else {
            Place place = variables.declare(variable, List.of());
            if (initialiser != null) {
                variables.write(place, expressions.initial(variable.type, initialiser));
            }
        }
    }

    private void jump(Stmt.Jump jump) {
        OpenCall call = calls.element();
        if (jump.token().is("return")) {
            Typed value = jump.value() == null ? Typed.NOTHING : expressions.value(jump.value());
            out.position = jump.token().position();
            List<Value> parts =
                    expressions.operators.convert(value, call.routine().result).parts();
            if (!parts.isEmpty()) {
                variables.write(call.result(), parts);
            }
            out.exit(call.end(), null);
        } else {
            out.exit((jump.token().is("break") ? breaks : continues).element(), null);
        }
    }

    private void breakable(Consumer<ControlNode.Scope> inside) {
        out.scope(end -> {
            breaks.push(end);
            inside.accept(end);
            breaks.pop();
        });
    }

    /** A case's statements follow a scope that holds those of the cases before it. The tests are innermost. */
    private void cases(Value value, List<Stmt.Case> cases, Deque<ControlNode.Scope> starts, ControlNode.Scope end) {
        if (starts.size() < cases.size()) {
            Stmt.Case last = cases.get(cases.size() - 1 - starts.size());
            expressions.enter();
            out.scope(start -> {
                starts.push(start);
                cases(value, cases, starts, end);
            });
            expressions.leave();
            lower(new Stmt.Sequence(last.statements()));
            return;
        }
        ControlNode.Scope otherwise = end;
        for (Stmt.Case next : cases) {
            ControlNode.Scope start = starts.pop();
            if (next.value() == null) {
                otherwise = start;
            } else if (out.reachable()) {
                out.position = next.token().position();
                out.exit(start, out.apply(Opcode.NE, value, out.constant(value.type, value.type.wrap(next.value()))));
            }
        }
        out.exit(otherwise, null);
    }

    private void loop(Stmt.Loop loop) {
        int trips = tripsToUnroll(loop);
        breakable(end -> {
            if (trips < 0) {
                unrollPart(loop, end);
                repeat(loop, loop.condition(), 1, end);
                return;
            }
            for (int trip = 0; trip <= trips && out.reachable(); trip++) {
                out.exit(end, expressions.condition(loop.condition()));
                trip(loop);
            }
        });
    }

    private void repeat(Stmt.Loop loop, Expr condition, int copies, ControlNode.Scope end) {
        out.loop(loop.token().position(), variable -> loop.assigns(variable) || exposed(variable), () -> {
            if (loop.testsFirst()) {
                out.exit(end, expressions.condition(condition));
            }
            for (int copy = 0; copy < copies; copy++) {
                trip(loop);
            }
            if (!loop.testsFirst() && out.reachable()) {
                out.exit(end, expressions.condition(condition));
            }
        });
    }

    /** Whether a pointer may change it, where no assignment names it. */
    private static boolean exposed(Symbol.Variable variable) {
        return (variable.addressed || variable.aggregate()) && !variable.qualifiers.readOnly();
    }

    private void trip(Stmt.Loop loop) {
        if (out.reachable()) {
            out.scope(next -> {
                continues.push(next);
                lower(loop.body());
                continues.pop();
            });
            lower(loop.step());
        }
    }

    /** Runs the loop's head on constants. Gives -1 if that does not settle its trips, or they are too many. */
    private int tripsToUnroll(Stmt.Loop loop) {
        long budget = loop.inside().indexesPrivateArray ? WHOLE_FOR_REGISTERS : WHOLE;
        long most = loop.unroll() > 0
                ? Math.min(MAX_TRIPS_ASKED, loop.unroll())
                : Math.min(MAX_TRIPS, budget / Math.max(1, loop.inside().weight));
        if (!loop.testsFirst()) {
            return -1;
        }
        int[] trips = {-1};
        return out.rehearse(() -> {
            out.loop(
                    loop.token().position(),
                    variable -> loop.inside().assigned.contains(variable) || exposed(variable),
                    () -> {
                        for (int trip = 0; trip <= most; trip++) {
                            Value more = expressions.condition(loop.condition());
                            if (!more.constant() || more.bits == 0) {
                                trips[0] = more.constant() ? trip : -1;
                                return;
                            }
                            lower(loop.step());
                        }
                    });
            return trips[0];
        });
    }

    /** Puts a loop of several trips at a time before {@code for (; i < n; i += step)}, which then does the rest. */
    private void unrollPart(Stmt.Loop loop, ControlNode.Scope end) {
        boolean small = !loop.inside().loops && loop.inside().weight <= SMALL;
        int copies = loop.unroll() > 0 && loop.unroll() <= MAX_TRIPS ? loop.unroll() : small ? PART : 1;
        if (copies == 1
                || loop.inside().jumps
                || !(loop.condition() instanceof Expr.Infix test
                        && (test.token().is("<") || test.token().is("<=")))
                || !(test.left() instanceof Expr.Use counter && invariant(test.right(), loop))
                || !(loop.step() instanceof Stmt.Evaluate step && step.expr() instanceof Expr.Assignment increment)
                || !(increment.target() instanceof Expr.Use stepped
                        && stepped.variable().equals(counter.variable()))
                || !(increment.operator().equals("+") && invariant(increment.value(), loop))
                || loop.inside().assigned.contains(counter.variable())
                || exposed(counter.variable())
                || !(counter.variable().type instanceof ClType.Numeric type && type.width() == 1)
                || type.scalar().floating()
                || type.bytes() < Integer.BYTES) {
            return;
        }
        Value stride = out.rehearse(() -> expressions.value(increment.value()).first());
        if (!stride.constant() || stride.type.floating() || stride.bits < 1 || stride.bits > 1 << 20) {
            return;
        }
        Lexeme plus = Lexeme.of(Lexeme.Kind.PUNCTUATOR, "+", test.token().position());
        Expr ahead = new Expr.Infix(plus, counter, new Expr.Literal(plus, ScalarType.INT, (copies - 1) * stride.bits));
        // A counter that starts far beyond its bound must not wrap round into it.
        out.exit(end, expressions.condition(test));
        out.scope(rest -> repeat(loop, new Expr.Infix(test.token(), ahead, test.right()), copies, rest));
    }

    private static boolean invariant(Expr expr, Stmt.Loop loop) {
        if (expr instanceof Expr.Infix infix) {
            return invariant(infix.left(), loop) && invariant(infix.right(), loop);
        } else if (expr instanceof Expr.Use use) {
            return Expr.harmless(use) && !loop.assigns(use.variable()) && !exposed(use.variable());
        }
        return expr instanceof Expr.Literal;
    }
}
