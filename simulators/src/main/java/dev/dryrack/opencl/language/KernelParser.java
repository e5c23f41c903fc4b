package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a source's declarations and statements by recursive descent. */
final class KernelParser {
    /** What a loop is taken to weigh, in trips, when the loop round it is sized up. */
    private static final int TYPICAL_TRIPS = 6;

    private static final Stmt NOTHING = new Stmt.Sequence(List.of());

    /** @param constants the declarations outside any function */
    record TranslationUnit(List<Stmt> constants, Symbol.Routine kernel, List<Integer> requiredSize) {}

    private final ParseState in;
    private final ExpressionParser expressions;
    private final TypeParser types;
    private final List<Stmt> constants = new ArrayList<>();
    private Symbol.@Nullable Routine kernel;
    private List<Integer> requiredSize = List.of();
    private int openLoops;
    private int openSwitches;

    private KernelParser(List<Lexeme> tokens) {
        in = new ParseState(tokens);
        expressions = new ExpressionParser(in);
        types = expressions.types;
    }

    static TranslationUnit parse(List<Lexeme> tokens) {
        KernelParser parser = new KernelParser(tokens);
        while (!parser.in.atEnd()) {
            if (!parser.in.accept(";")) {
                parser.constants.add(parser.declaration(true));
            }
        }
        if (parser.kernel == null) {
            throw parser.in.peek().error("the source has no function that is marked 'kernel'");
        }
        return new TranslationUnit(parser.constants, parser.kernel, parser.requiredSize);
    }

    private Stmt declaration(boolean outermost) {
        TypeParser.Specifiers specifiers = types.specifiers();
        List<Stmt> declared = new ArrayList<>();
        if (in.accept(";")) {
            return NOTHING;
        }
        do {
            TypeParser.Declarator declarator = types.named(specifiers);
            Lexeme name = requireNonNull(declarator.name());
            if (specifiers.typedef) {
                in.declare(name, name.text(), new Symbol.TypeName(declarator.type(), declarator.qualifiers()));
            } else if (outermost && in.peek().is("(")) {
                function(specifiers, name, declarator.type());
                return NOTHING;
            } else {
                declared.add(
                        variable(new Symbol.Variable(name, declarator.type(), declarator.qualifiers()), outermost));
            }
        } while (in.accept(","));
        in.expect(";");
        return new Stmt.Sequence(declared);
    }

    private Stmt variable(Symbol.Variable variable, boolean outermost) {
        Lexeme name = variable.name;
        AddressSpace space = variable.qualifiers.space();
        Expr initialiser = in.accept("=") ? expressions.initialiser() : null;
        in.declare(name, name.text(), variable);
        if (variable.type instanceof ClType.Array array
                && array.length() == 0
                && initialiser instanceof Expr.Braces braces) {
            boolean flat = !(array.element() instanceof ClType.Numeric)
                    && braces.items().stream()
                            .noneMatch(item -> item instanceof Expr.Braces || item instanceof Expr.Use);
            long each = flat ? array.element().scalars() : 1;
            variable.type = new ClType.Array(array.element(), (braces.items().size() + each - 1) / each);
        }
        TypeParser.requireComplete(name, variable.type);
        if (space == AddressSpace.GLOBAL || (outermost && !variable.qualifiers.readOnly())) {
            throw name.error("only constant variables can live outside a kernel; pass " + name + " as an argument");
        }
        if (space == (initialiser == null ? AddressSpace.CONSTANT : AddressSpace.LOCAL)) {
            throw name.error(
                    "a " + space + " variable " + (initialiser == null ? "needs" : "cannot have") + " an initialiser");
        }
        if (initialiser != null
                && variable.qualifiers.readOnly()
                && variable.type instanceof ClType.Numeric type
                && !type.scalar().floating()) {
            try {
                variable.constant = type.scalar().wrap(Literals.valueOf(initialiser));
            } catch (InvalidInputException notConstant) {
                // It is known only when the kernel runs, and so cannot size an array.
            }
        }
        return new Stmt.Declaration(variable, initialiser);
    }

    private void function(TypeParser.Specifiers specifiers, Lexeme name, ClType result) {
        Symbol.Routine routine;
        if (in.find(name.text()) instanceof Symbol.Routine declared && declared.body == null) {
            routine = declared;
        } else {
            routine = new Symbol.Routine(name, result);
            in.declare(name, name.text(), routine);
        }
        in.openScope();
        routine.parameters = parameters();
        types.attributes(specifiers);
        if (!in.accept(";")) {
            if (specifiers.kernel) {
                if (kernel != null) {
                    throw name.error("the source may have one kernel, and " + kernel.name + " came first");
                }
                if (!result.equals(ClType.Nothing.VOID)) {
                    throw name.error("a kernel returns void");
                }
                kernel = routine;
                requiredSize = specifiers.requiredSize;
            }
            Stmt.Summary summary = new Stmt.Summary();
            routine.body = in.summarised(summary, this::block);
            routine.weight = summary.weight;
        }
        in.closeScope();
    }

    private List<Symbol.Variable> parameters() {
        in.expect("(");
        if (in.peek().is("void") && in.peek(1).is(")")) {
            in.next();
        }
        List<Symbol.Variable> parameters = new ArrayList<>();
        while (!in.accept(")")) {
            if (!parameters.isEmpty()) {
                in.expect(",");
            }
            Lexeme first = in.peek();
            TypeParser.Declarator declarator = types.declarator(types.specifiers());
            Lexeme name = requireNonNullElse(declarator.name(), first);
            Symbol.Variable parameter = declarator.type() instanceof ClType.Array array
                    ? new Symbol.Variable(
                            name, new ClType.Pointer(array.element(), declarator.qualifiers()), ClType.Qualifiers.NONE)
                    : new Symbol.Variable(name, declarator.type(), declarator.qualifiers());
            TypeParser.requireComplete(name, parameter.type);
            if (parameter.qualifiers.space() != AddressSpace.PRIVATE) {
                throw name.error("a parameter cannot be " + parameter.qualifiers.space() + "; did you mean a pointer?");
            }
            if (declarator.name() != null) {
                in.declare(name, name.text(), parameter);
            }
            parameters.add(parameter);
        }
        return parameters;
    }

    private Stmt block() {
        in.expect("{");
        in.openScope();
        List<Stmt> statements = new ArrayList<>();
        while (!closed()) {
            statements.add(statement());
        }
        in.closeScope();
        return new Stmt.Sequence(statements);
    }

    private boolean closed() {
        if (in.atEnd()) {
            throw in.expected("'}'");
        }
        return in.accept("}");
    }

    private Stmt statement() {
        int level = in.descend();
        int unroll = unrollHint();
        Lexeme token = in.peek();
        Stmt statement = switch (token.text()) {
            case "{" -> block();
            case "if" -> conditional();
            case "for", "while", "do" -> loop(unroll);
            case "switch" -> selection();
            case "break", "continue", "return" -> jump();
            case "goto" -> throw token.error("'goto' is not supported");
            case "case", "default" -> throw token.error(token + " is supported only directly inside a switch");
            case "else" -> throw token.error("this 'else' has no 'if'");
            default -> simple();
        };
        in.rise(level);
        return statement;
    }

    private int unrollHint() {
        long count = 0;
        if (in.peek().kind() == Lexeme.Kind.UNROLL) {
            in.next();
            count = Literals.valueOf(bracketed());
        } else if (in.peek().is("__attribute__") && in.peek(3).is("opencl_unroll_hint")) {
            List.of("__attribute__", "(", "(", "opencl_unroll_hint").forEach(in::expect);
            count = in.peek().is("(") ? Literals.valueOf(bracketed()) : Stmt.Loop.FULLY;
            List.of(")", ")").forEach(in::expect);
        }
        return (int) Math.max(0, Math.min(Stmt.Loop.FULLY, count));
    }

    private Stmt simple() {
        if (in.accept(";")) {
            return NOTHING;
        }
        if (types.startsType(in.peek())) {
            return declaration(false);
        }
        if (in.peek().kind() == Lexeme.Kind.NAME && in.peek(1).is(":")) {
            throw in.peek().error("labels and 'goto' are not supported");
        }
        Stmt statement = new Stmt.Evaluate(expressions.expression());
        in.expect(";");
        return statement;
    }

    private Expr bracketed() {
        in.expect("(");
        Expr inner = expressions.expression();
        in.expect(")");
        return inner;
    }

    private Stmt conditional() {
        in.next();
        return new Stmt.If(bracketed(), statement(), in.accept("else") ? statement() : NOTHING);
    }

    private Stmt loop(int unroll) {
        Lexeme token = in.next();
        Stmt.Summary head = new Stmt.Summary();
        Stmt.Summary inside = new Stmt.Summary();
        Stmt first = NOTHING;
        Stmt step = NOTHING;
        Expr condition = new Expr.Literal(token, ScalarType.INT, 1);
        in.openScope();
        if (token.is("for")) {
            in.expect("(");
            first = simple();
            condition = in.peek().is(";") ? condition : in.summarised(head, expressions::expression);
            in.expect(";");
            step = in.peek().is(")") ? NOTHING : new Stmt.Evaluate(in.summarised(head, expressions::expression));
            in.expect(")");
        } else if (token.is("while")) {
            condition = in.summarised(head, this::bracketed);
        }
        openLoops++;
        Stmt body = in.summarised(inside, this::statement);
        openLoops--;
        if (token.is("do")) {
            in.expect("while");
            condition = in.summarised(head, this::bracketed);
            in.expect(";");
        }
        in.closeScope();
        in.summary.add(head, 1);
        in.summary.add(inside, TYPICAL_TRIPS);
        in.summary.loops = true;
        return new Stmt.Sequence(List.of(first, new Stmt.Loop(token, condition, body, step, unroll, head, inside)));
    }

    private Stmt selection() {
        in.next();
        Expr value = bracketed();
        in.expect("{");
        in.openScope();
        openSwitches++;
        List<Stmt.Case> cases = new ArrayList<>();
        while (!closed()) {
            Lexeme token = in.peek();
            if (in.accept("case") || in.accept("default")) {
                in.descend();
                Long label = token.is("case") ? expressions.constant() : null;
                in.expect(":");
                if (cases.stream().anyMatch(earlier -> Objects.equals(earlier.value(), label))) {
                    throw token.error("this switch already has such a case");
                }
                cases.add(new Stmt.Case(token, label, new ArrayList<>()));
            } else if (cases.isEmpty()) {
                throw in.expected("'case'");
            } else {
                cases.get(cases.size() - 1).statements().add(statement());
            }
        }
        openSwitches--;
        in.closeScope();
        return new Stmt.Switch(value, cases);
    }

    private Stmt jump() {
        Lexeme token = in.next();
        if (!token.is("return") && openLoops + (token.is("break") ? openSwitches : 0) == 0) {
            throw token.error(token + " is outside any loop");
        }
        in.summary.jumps = true;
        Expr value = token.is("return") && !in.peek().is(";") ? expressions.expression() : null;
        in.expect(";");
        return new Stmt.Jump(token, value);
    }
}
