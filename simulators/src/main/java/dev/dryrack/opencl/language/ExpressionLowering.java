package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Turns expressions into operations, and checks their types. */
final class ExpressionLowering {
    /** Of calls, blocks and operators together, so that the JVM's stack holds them. */
    private static final int MAX_DEPTH = 400;

    /** The statements and expressions that may be lowered, counting each copy that unrolling and inlining make. */
    private static final int MAX_VISITS = 1_500_000;

    final Operators operators;
    private final Emitter out;
    private final Variables variables;
    private final BuiltIns builtIns;
    private final BiFunction<Expr.Invoke, List<Typed>, Typed> inliner;
    private final IdentityHashMap<Expr, ClType> types = new IdentityHashMap<>();
    private int depth;
    private int visits;

    ExpressionLowering(
            Emitter out, Variables variables, int visits, BiFunction<Expr.Invoke, List<Typed>, Typed> inliner) {
        this.out = out;
        this.variables = variables;
        this.visits = visits;
        this.inliner = inliner;
        operators = new Operators(out, variables);
        builtIns = new BuiltIns(operators);
    }

    int visits() {
        return visits;
    }

    void enter() {
        if (++depth > MAX_DEPTH) {
            throw operators.error("calls and operators nest more than " + MAX_DEPTH + " deep here");
        }
        if (++visits > MAX_VISITS) {
            throw operators.error("the kernel is too large once its loops are unrolled and its functions inlined");
        }
    }

    void leave() {
        depth--;
    }

    Value condition(Expr expr) {
        return operators.truth(value(expr));
    }

    /** Leaves the emitter at the expression's own position. */
    Typed value(Expr expr) {
        enter();
        moveTo(expr);
        Typed value = lower(expr);
        moveTo(expr);
        leave();
        return value;
    }

    private void moveTo(Expr expr) {
        out.position = expr.token().position();
    }

    private Typed lower(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return Typed.of(out.constant(literal.type(), literal.bits()));
        } else if (isPlace(expr)) {
            return read(place(expr));
        } else if (expr instanceof Expr.Prefix prefix) {
            return prefix(prefix);
        } else if (expr instanceof Expr.Infix infix) {
            return infix(infix);
        } else if (expr instanceof Expr.Assignment assignment) {
            return assign(assignment);
        } else if (expr instanceof Expr.Ternary ternary) {
            return ternary(ternary);
        } else if (expr instanceof Expr.Cast cast) {
            return cast(cast);
        } else if (expr instanceof Expr.Invoke invoke) {
            List<Typed> arguments = values(invoke.arguments());
            moveTo(expr);
            return invoke.routine() == null
                    ? builtIns.call(invoke.token().text(), arguments)
                    : inliner.apply(invoke, arguments);
        }
        throw operators.error("there are too many braces here");
    }

    private List<Typed> values(List<Expr> all) {
        List<Typed> values = new ArrayList<>();
        for (Expr expr : all) {
            values.add(value(expr));
        }
        return values;
    }

    /** An array's value is a pointer to its first element. */
    private Typed read(Place place) {
        if (place.type() instanceof ClType.Array array) {
            return new Typed(
                    new ClType.Pointer(array.element(), place.qualifiers()), List.of(variables.pointerTo(place)));
        }
        return variables.read(place);
    }

    private static boolean isPlace(Expr expr) {
        return expr instanceof Expr.Use
                || expr instanceof Expr.Subscript
                || expr instanceof Expr.Member
                || (expr instanceof Expr.Prefix && expr.token().is("*"));
    }

    private Place place(Expr expr) {
        enter();
        Place place;
        if (expr instanceof Expr.Use use) {
            place = variables.placeOf(use.variable());
        } else if (expr instanceof Expr.Subscript subscript) {
            place = subscript(subscript);
        } else if (expr instanceof Expr.Member member) {
            place = member(place(member.owner()), member.token());
        } else if (expr instanceof Expr.Prefix prefix && isPlace(expr)) {
            place = follow(value(prefix.operand()));
        } else {
            Typed value = value(expr);
            place = variables.temporary(value.type());
            if (!value.parts().isEmpty()) {
                variables.write(place, value.parts());
            }
        }
        moveTo(expr);
        leave();
        return place;
    }

    private Place follow(Typed pointer) {
        if (pointer.type() instanceof ClType.Pointer type && type.target().scalars() > 0) {
            return variables.follow(type, pointer.first());
        }
        throw operators.error("expected an array or a pointer to data, but this is " + pointer.type());
    }

    private Place subscript(Expr.Subscript subscript) {
        Place outer = place(subscript.array());
        ClType element;
        if (outer.type() instanceof ClType.Array array) {
            element = array.element();
        } else if (outer.type() instanceof ClType.Numeric vector
                && vector.width() > 1
                && outer.swizzle().isEmpty()) {
            element = new ClType.Numeric(vector.scalar(), 1);
        } else {
            outer = follow(outer.type() instanceof ClType.Pointer ? read(outer) : new Typed(outer.type(), List.of()));
            element = outer.type();
        }
        return variables.element(outer, element, operators.integer(value(subscript.index())), element.bytes());
    }

    private Place member(Place owner, Lexeme name) {
        if (owner.type() instanceof ClType.Struct struct && struct.fields.get(name.text()) != null) {
            ClType.Struct.Field field = requireNonNull(struct.fields.get(name.text()));
            return owner.part(field.type(), field.offset());
        }
        ClType type = Variables.typeOf(owner);
        List<Integer> chosen = type instanceof ClType.Numeric vector ? swizzle(name.text(), vector.width()) : List.of();
        if (chosen.isEmpty()) {
            throw name.error(type + " has no " + name);
        }
        List<Integer> earlier = owner.swizzle();
        if (!earlier.isEmpty()) {
            chosen = chosen.stream()
                    .map(at -> earlier.get(Math.min(at, earlier.size() - 1)))
                    .toList();
        }
        ClType scalar = new ClType.Numeric(((ClType.Numeric) type).scalar(), 1);
        return chosen.size() == 1 ? owner.part(scalar, chosen.get(0) * scalar.bytes()) : owner.components(chosen);
    }

    /** The components that a name picks, or none if it is no swizzle of such a vector. */
    private static List<Integer> swizzle(String name, int width) {
        int half = (width + 1) / 2;
        List<Integer> chosen = (switch (name) {
                    case "lo" -> IntStream.range(0, half);
                    case "hi" -> IntStream.range(half, 2 * half);
                    case "even" -> IntStream.range(0, half).map(at -> 2 * at);
                    case "odd" -> IntStream.range(0, half).map(at -> 2 * at + 1);
                    default ->
                        (name.matches("[sS].+")
                                        ? name.substring(1).chars().map(digit -> Character.digit(digit, 16))
                                        : name.chars()
                                                .map(letter ->
                                                        Math.max("xyzw".indexOf(letter), "rgba".indexOf(letter))))
                                .map(at -> at < width ? at : -1);
                })
                .boxed()
                .toList();
        return width == 1 || chosen.contains(-1) || !List.of(1, 2, 3, 4, 8, 16).contains(chosen.size())
                ? List.of()
                : chosen;
    }

    private Typed prefix(Expr.Prefix prefix) {
        Expr operand = prefix.operand();
        if (prefix.token().is("sizeof")) {
            ClType type = out.rehearse(() -> Variables.typeOf(place(operand)));
            return Typed.of(out.constant(ScalarType.ULONG, type.bytes()));
        }
        if (prefix.token().is("&")) {
            Place place = place(operand);
            if (!isPlace(operand) || !place.swizzle().isEmpty()) {
                throw prefix.token().error("this has no address");
            }
            return new Typed(new ClType.Pointer(place.type(), place.qualifiers()), List.of(variables.pointerTo(place)));
        }
        Typed value = value(operand);
        moveTo(prefix);
        return operators.unary(prefix.token().text(), value);
    }

    private Typed infix(Expr.Infix infix) {
        String operator = infix.token().text();
        Typed left = value(infix.left());
        boolean vector = left.type() instanceof ClType.Numeric type && type.width() > 1;
        if ((operator.equals("&&") || operator.equals("||")) && !vector) {
            Value first = operators.truth(left);
            if (!first.constant() && Expr.harmless(infix.right())) {
                return Typed.of(out.apply(Operators.opcodeOf(operator), first, condition(infix.right())));
            }
            Supplier<Typed> settled = () -> Typed.of(out.constant(ScalarType.INT, operator.equals("||") ? 1 : 0));
            Supplier<Typed> second = () -> Typed.of(condition(infix.right()));
            return operator.equals("||")
                    ? choose(first, ClType.Numeric.INT, settled, second)
                    : choose(first, ClType.Numeric.INT, second, settled);
        }
        Typed right = value(infix.right());
        moveTo(infix);
        return operator.equals(",") ? right : operators.binary(operator, left, right);
    }

    private Typed choose(Value condition, ClType type, Supplier<Typed> then, Supplier<Typed> otherwise) {
        if (type.equals(ClType.Nothing.VOID)) {
            out.branch(condition, () -> operators.cast(then.get(), type), () -> operators.cast(otherwise.get(), type));
            return Typed.NOTHING;
        }
        Place result = variables.temporary(type);
        out.branch(
                condition,
                () -> variables.write(
                        result, operators.convert(then.get(), type).parts()),
                () -> variables.write(
                        result, operators.convert(otherwise.get(), type).parts()));
        return variables.read(result);
    }

    private Typed ternary(Expr.Ternary ternary) {
        Typed test = value(ternary.condition());
        if (test.type() instanceof ClType.Numeric mask && mask.width() > 1) {
            return operators.blend(test, value(ternary.then()), value(ternary.otherwise()));
        }
        Value condition = operators.truth(test);
        if (Expr.harmless(ternary.then()) && Expr.harmless(ternary.otherwise())) {
            Typed then = value(ternary.then());
            Typed otherwise = value(ternary.otherwise());
            ClType type = common(ternary, then.type(), otherwise.type());
            Typed a = operators.convert(then, type);
            Typed b = operators.convert(otherwise, type);
            return new Typed(
                    type, out.componentwise(a.parts().size(), at -> out.select(condition, a.part(at), b.part(at))));
        }
        ClType type = common(ternary, typeOf(ternary.then()), typeOf(ternary.otherwise()));
        return choose(condition, type, () -> value(ternary.then()), () -> value(ternary.otherwise()));
    }

    /** An expression's type never changes, and finding it afresh would double the work at each level of a chain. */
    private ClType typeOf(Expr expr) {
        ClType type = types.get(expr);
        if (type == null) {
            type = out.rehearse(() -> value(expr).type());
            types.put(expr, type);
        }
        return type;
    }

    private ClType common(Expr at, ClType a, ClType b) {
        moveTo(at);
        if (a instanceof ClType.Numeric first && b instanceof ClType.Numeric second) {
            return operators.common(first, second);
        }
        return a instanceof ClType.Numeric ? b : a;
    }

    private Typed assign(Expr.Assignment assignment) {
        Typed value = value(assignment.value());
        Place target = place(assignment.target());
        moveTo(assignment);
        if (!isPlace(assignment.target()) || target.type() instanceof ClType.Array) {
            throw operators.error("this cannot be assigned to");
        }
        if (target.qualifiers().readOnly()) {
            throw operators.error("this is const, and cannot be changed");
        }
        Typed old = value;
        if (!assignment.operator().isEmpty()) {
            old = variables.read(target);
            moveTo(assignment);
            value = operators.binary(assignment.operator(), old, value);
        }
        value = operators.convert(value, Variables.typeOf(target));
        variables.write(target, value.parts());
        return assignment.givesOld() ? old : value;
    }

    private Typed cast(Expr.Cast cast) {
        List<Expr> parts = cast.parts();
        if (parts.size() == 1 && parts.get(0) instanceof Expr.Braces braces) {
            return new Typed(cast.type(), initial(cast.type(), braces));
        }
        List<Typed> values = values(parts);
        moveTo(cast);
        if (values.size() == 1) {
            return operators.cast(values.get(0), cast.type());
        }
        ClType.Numeric type = (ClType.Numeric) cast.type();
        List<Value> components = new ArrayList<>();
        for (Typed value : values) {
            int width = operators.numeric(value).width();
            components.addAll(operators
                    .convert(value, new ClType.Numeric(type.scalar(), width))
                    .parts());
        }
        if (components.size() != type.width()) {
            throw operators.error(type + " has " + type.width() + " components, not " + components.size());
        }
        return new Typed(type, components);
    }

    /** The scalars that an initialiser gives a value of that type. Those that it leaves out are zero. */
    List<Value> initial(ClType type, Expr initialiser) {
        moveTo(initialiser);
        variables.requireSmall(type);
        if (!(initialiser instanceof Expr.Braces braces)) {
            return operators.convert(value(initialiser), type).parts();
        }
        TypeParser.requireComplete(braces.token(), type);
        Deque<Expr> items = new ArrayDeque<>(braces.items());
        List<Value> scalars = new ArrayList<>();
        fill(type, items, scalars);
        if (!items.isEmpty()) {
            throw items.element().token().error("there are more values than " + type + " holds");
        }
        return scalars;
    }

    private void fill(ClType type, Deque<Expr> items, List<Value> scalars) {
        for (ClType member : membersOf(type)) {
            Expr next = items.peek();
            boolean aggregate = member instanceof ClType.Array || member instanceof ClType.Struct;
            if (next == null) {
                member.leaves().forEach(leaf -> scalars.add(out.constant(leaf.type(), 0)));
            } else if (aggregate
                    && !(next instanceof Expr.Braces)
                    && !typeOf(next).equals(member)) {
                fill(member, items, scalars);
            } else {
                scalars.addAll(initial(member, items.pop()));
            }
        }
    }

    private static List<ClType> membersOf(ClType type) {
        if (type instanceof ClType.Struct struct) {
            return struct.parts.stream().map(ClType.Struct.Field::type).toList();
        } else if (type instanceof ClType.Array array) {
            return Collections.nCopies((int) array.length(), array.element());
        } else if (type instanceof ClType.Numeric vector) {
            return Collections.nCopies(vector.width(), new ClType.Numeric(vector.scalar(), 1));
        }
        return List.of(type);
    }
}
