package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads expressions by precedence climbing, and resolves their names. */
final class ExpressionParser {
    /** From the loosest to the tightest. */
    private static final List<String> LEVELS =
            List.of("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %");

    private static final Map<String, Integer> PRECEDENCE = LEVELS.stream()
            .flatMap(level -> Stream.of(level.split(" ")).map(operator -> Map.entry(operator, LEVELS.indexOf(level))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    private static final Set<String> ASSIGNMENTS =
            Set.of("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=");
    private static final Set<String> PREFIXES = Set.of("-", "+", "!", "~", "*", "&", "sizeof");

    final TypeParser types;
    private final ParseState in;

    ExpressionParser(ParseState in) {
        this.in = in;
        types = new TypeParser(in, this);
    }

    /** The value of tokens that are one constant expression. */
    static long constantOf(List<Lexeme> tokens) {
        ParseState in = new ParseState(tokens);
        long value = new ExpressionParser(in).constant();
        if (!in.atEnd()) {
            throw in.expected("an operator");
        }
        return value;
    }

    long constant() {
        return Literals.valueOf(ternary());
    }

    Expr expression() {
        int level = in.depth();
        Expr left = assignment();
        while (in.peek().is(",")) {
            in.descend();
            left = new Expr.Infix(in.next(), left, assignment());
        }
        in.rise(level);
        return left;
    }

    Expr initialiser() {
        if (!in.peek().is("{")) {
            return assignment();
        }
        int level = in.descend();
        Lexeme brace = in.next();
        List<Expr> items = new ArrayList<>();
        while (!in.accept("}")) {
            if (in.peek().is(".") || in.peek().is("[")) {
                throw in.peek().error("designated initialisers are not supported");
            }
            items.add(initialiser());
            if (!in.peek().is("}")) {
                in.expect(",");
            }
        }
        in.rise(level);
        return new Expr.Braces(brace, items);
    }

    private Expr assignment() {
        int level = in.descend();
        Expr result = ternary();
        if (ASSIGNMENTS.contains(in.peek().text())) {
            Lexeme token = in.next();
            result = assign(token, token.text().substring(0, token.text().length() - 1), result, assignment(), false);
        }
        in.rise(level);
        return result;
    }

    private Expr assign(Lexeme token, String operator, Expr target, Expr value, boolean givesOld) {
        rootOf(target).ifPresent(in.summary.assigned::add);
        return new Expr.Assignment(token, operator, target, value, givesOld);
    }

    private Expr increment(Lexeme token, Expr target, boolean givesOld) {
        return assign(token, token.text().substring(1), target, new Expr.Literal(token, ScalarType.INT, 1), givesOld);
    }

    /** The variable that an expression is a part of, if it does not go through a pointer. */
    private static Optional<Symbol.Variable> rootOf(Expr expr) {
        if (expr instanceof Expr.Member member) {
            return rootOf(member.owner());
        }
        if (expr instanceof Expr.Subscript subscript) {
            return rootOf(subscript.array()).filter(variable -> !(variable.type instanceof ClType.Pointer));
        }
        return expr instanceof Expr.Use use ? Optional.of(use.variable()) : Optional.empty();
    }

    private Expr ternary() {
        int level = in.descend();
        Expr result = infix(0);
        if (in.peek().is("?")) {
            Lexeme token = in.next();
            Expr then = expression();
            in.expect(":");
            result = new Expr.Ternary(token, result, then, ternary());
        }
        in.rise(level);
        return result;
    }

    private Expr infix(int loosest) {
        int level = in.depth();
        Expr left = unary();
        while (PRECEDENCE.getOrDefault(in.peek().text(), -1) >= loosest) {
            in.descend();
            Lexeme operator = in.next();
            left = new Expr.Infix(operator, left, infix(PRECEDENCE.getOrDefault(operator.text(), -1) + 1));
        }
        in.rise(level);
        return left;
    }

    private Expr unary() {
        int level = in.descend();
        Lexeme token = in.peek();
        Expr result;
        if (token.is("sizeof") && in.peek(1).is("(") && types.startsType(in.peek(2))) {
            in.next();
            in.next();
            result = new Expr.Literal(token, ScalarType.ULONG, types.typeName().bytes());
            in.expect(")");
        } else if (token.is("++") || token.is("--")) {
            result = increment(in.next(), unary(), false);
        } else if (PREFIXES.contains(token.text())) {
            Expr.Prefix prefix = new Expr.Prefix(in.next(), unary());
            if (token.is("&")) {
                rootOf(prefix.operand()).ifPresent(variable -> variable.addressed = true);
            }
            result = prefix;
        } else {
            result = token.is("(") && types.startsType(in.peek(1)) ? cast() : postfix(primary());
        }
        in.rise(level);
        return result;
    }

    private Expr cast() {
        Lexeme token = in.next();
        ClType type = types.typeName();
        in.expect(")");
        if (in.peek().is("{")) {
            return postfix(new Expr.Cast(token, type, List.of(initialiser())));
        }
        boolean vector = type instanceof ClType.Numeric numeric && numeric.width() > 1;
        return vector && in.peek().is("(") && !types.startsType(in.peek(1))
                ? postfix(new Expr.Cast(token, type, arguments()))
                : new Expr.Cast(token, type, List.of(unary()));
    }

    private Expr postfix(Expr first) {
        Expr result = first;
        while (true) {
            Lexeme token = in.peek();
            if (in.accept("[")) {
                rootOf(result)
                        .filter(array -> array.aggregate() && array.qualifiers.space() == AddressSpace.PRIVATE)
                        .ifPresent(array -> in.summary.indexesPrivateArray = true);
                result = new Expr.Subscript(token, result, expression());
                in.expect("]");
            } else if (in.accept(".")) {
                result = new Expr.Member(in.name(), result);
            } else if (in.accept("->")) {
                Lexeme star = Lexeme.of(Lexeme.Kind.PUNCTUATOR, "*", token.position());
                result = new Expr.Member(in.name(), new Expr.Prefix(star, result));
            } else if (token.is("++") || token.is("--")) {
                result = increment(in.next(), result, true);
            } else {
                return result;
            }
            in.descend();
        }
    }

    private Expr primary() {
        Lexeme token = in.peek();
        if (in.accept("(")) {
            Expr inner = expression();
            in.expect(")");
            return inner;
        }
        return switch (token.kind()) {
            case NUMBER -> Literals.number(in.next());
            case CHARACTER -> Literals.character(in.next());
            case STRING -> throw token.error("strings are not supported");
            case NAME -> named();
            default -> throw in.expected("an expression");
        };
    }

    private Expr named() {
        if (types.startsType(in.peek())) {
            throw in.expected("an expression");
        }
        Lexeme name = in.next();
        Symbol symbol = in.find(name.text());
        if (symbol instanceof Symbol.Variable variable) {
            return new Expr.Use(name, variable);
        } else if (symbol instanceof Symbol.Enumerator enumerator) {
            return new Expr.Literal(name, ScalarType.INT, enumerator.value());
        } else if (symbol instanceof Symbol.Routine routine) {
            in.summary.weigh(routine.weight);
            return new Expr.Invoke(name, routine, arguments());
        } else if (!in.peek().is("(")) {
            throw name.error(name + " is not declared");
        } else if (!BuiltIns.has(name.text())) {
            throw name.error(name + " is not declared, and is no built-in function that is supported");
        }
        return new Expr.Invoke(name, null, arguments());
    }

    private List<Expr> arguments() {
        in.expect("(");
        List<Expr> arguments = new ArrayList<>();
        while (!in.accept(")")) {
            if (!arguments.isEmpty()) {
                in.expect(",");
            }
            arguments.add(assignment());
        }
        return arguments;
    }
}
