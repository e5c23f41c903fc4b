package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.MathFunction;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.SourcePosition;
import dev.dryrack.opencl.ir.Value;
import dev.dryrack.opencl.ir.WorkItemQuery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a kernel's operations, and optimises as it goes. It knows what each variable last got, so constants and copies
 * propagate. It gives an operation that it has already made the same result again, and puts one that a loop does not
 * change before that loop. What it learns inside a branch or a loop it forgets at the end.
 */
final class Emitter {
    private static final int MAX_VALUES = 400_000;

    /** One scalar of a variable that lives in registers. */
    static final class Cell {
        private final Symbol.@Nullable Variable owner;
        private final Value variable;
        private final int declaredAt;
        private @Nullable Value known;
        private int knownAt;

        private Cell(Symbol.@Nullable Variable owner, Value variable, int declaredAt) {
            this.owner = owner;
            this.variable = variable;
            this.declaredAt = declaredAt;
        }

        ScalarType type() {
            return variable.type;
        }
    }

    /** What a cell was known to hold before it was read or written. */
    private record Undo(Cell cell, @Nullable Value known, int knownAt, boolean written) {}

    /** The inside of a branch, a scope or a loop. */
    private static final class Nest {
        final List<ControlNode> nodes = new ArrayList<>();
        final List<Object> numbered = new ArrayList<>();
        final List<Undo> trail = new ArrayList<>();
    }

    /** @param before what holds the loop */
    private record OpenLoop(Nest before, Predicate<Symbol.Variable> changes) {}

    private final Deque<Nest> nests = new ArrayDeque<>(List.of(new Nest()));
    private final List<OpenLoop> loops = new ArrayList<>();
    private final Map<Object, Value[]> numbering = new HashMap<>();
    private final Map<List<Object>, Value> constants = new HashMap<>();

    /** For each address space, a number that changes whenever its content may. */
    private final int[] memoryVersion = new int[AddressSpace.values().length];

    private int values;
    private int vectors;
    private int vector;

    /** Where the operations now being made come from. */
    SourcePosition position = new SourcePosition(1, 1);

    List<ControlNode> body() {
        return nests.element().nodes;
    }

    int values() {
        return values;
    }

    Value constant(ScalarType type, long bits) {
        return constants.computeIfAbsent(List.of(type, bits), unused -> value(Value.Kind.CONSTANT, type, bits));
    }

    Value number(ScalarType type, double number) {
        return constant(type, type.of(number));
    }

    Value value(Value.Kind kind, ScalarType type, long bits) {
        if (values == MAX_VALUES) {
            throw position.error("the kernel is too large once its loops are unrolled and its functions inlined");
        }
        return new Value(values++, kind, type, bits);
    }

    /** An operator on values of one type. */
    Value apply(Opcode opcode, Value... operands) {
        Value simpler = operands.length == 2 ? Algebra.simplify(this, opcode, operands[0], operands[1]) : null;
        ScalarType type = operands[0].type;
        return simpler != null
                ? simpler
                : pure(op(opcode, type, operands), opcode.comparison() ? ScalarType.INT : type);
    }

    Value select(Value condition, Value then, Value otherwise) {
        if (condition.constant() || then.equals(otherwise)) {
            return condition.bits != 0 ? then : otherwise;
        }
        return pure(op(Opcode.SELECT, then.type, condition, then, otherwise), then.type);
    }

    Value convert(Value value, ScalarType type) {
        if (value.type == type) {
            return value;
        }
        // A widened sum is the sum of the widened parts, as a signed one may not overflow.
        Op sum = value.type == ScalarType.INT && type.bytes() == Long.BYTES && !type.floating()
                ? value.from(Opcode.ADD)
                : null;
        if (sum != null && sum.operands[1].constant()) {
            return apply(Opcode.ADD, convert(sum.operands[0], type), convert(sum.operands[1], type));
        }
        return pure(op(Opcode.CONVERT, value.type, value), type);
    }

    Value reinterpret(Value value, ScalarType type) {
        return value.type == type ? value : pure(op(Opcode.REINTERPRET, value.type, value), type);
    }

    Value call(MathFunction function, boolean approximate, Value... operands) {
        Op op = op(Opcode.CALL, operands[0].type, operands);
        op.function = function;
        op.approximate = approximate;
        return pure(op, op.type);
    }

    Value query(WorkItemQuery query, int dimension) {
        Op op = op(Opcode.QUERY, ScalarType.ULONG, constant(ScalarType.INT, dimension));
        op.query = query;
        return pure(op, op.type);
    }

    /** Makes a value for each component, marking the operations as one on a vector. */
    List<Value> componentwise(int width, IntFunction<Value> component) {
        vector = width == 1 ? 0 : ++vectors;
        List<Value> parts = IntStream.range(0, width).mapToObj(component).toList();
        vector = 0;
        return parts;
    }

    Op op(Opcode opcode, ScalarType type, Value... operands) {
        Op op = new Op(opcode, type, position, operands);
        op.vector = vector;
        return op;
    }

    private Value pure(Op op, ScalarType result) {
        Value[] in = op.operands;
        boolean constant = op.opcode != Opcode.QUERY;
        int depth = 0;
        for (Value operand : in) {
            constant &= operand.constant();
            depth = Math.max(depth, operand.loopDepth);
        }
        if (constant) {
            return constant(result, op.evaluate(result, in[0].bits, in[in.length / 2].bits, in[in.length - 1].bits));
        }
        Object key = Arrays.asList(op.opcode, result, op.function, op.approximate, op.query, List.of(in));
        return numbered(key, op, result, 1, depth)[0];
    }

    private Value[] numbered(Object key, Op op, ScalarType result, int count, int depth) {
        Value[] known = numbering.get(key);
        if (known == null) {
            known = define(op, result, count, depth);
            numbering.put(key, known);
            nestAt(depth).numbered.add(key);
        }
        return known;
    }

    private Value[] define(Op op, ScalarType type, int count, int depth) {
        op.results = new Value[count];
        for (int at = 0; at < count; at++) {
            op.results[at] = value(Value.Kind.TEMPORARY, type, 0);
            op.results[at].definition = op;
            op.results[at].loopDepth = depth;
        }
        blockOf(nestAt(depth)).ops.add(op);
        return op.results;
    }

    private Nest nestAt(int depth) {
        return depth < loops.size() ? loops.get(depth).before() : nests.element();
    }

    private static ControlNode.Basic blockOf(Nest nest) {
        if (!nest.nodes.isEmpty()
                && nest.nodes.get(nest.nodes.size() - 1) instanceof ControlNode.Basic last
                && last.ops.get(last.ops.size() - 1).opcode != Opcode.BARRIER) {
            return last;
        }
        ControlNode.Basic block = new ControlNode.Basic();
        nest.nodes.add(block);
        return block;
    }

    List<Value> load(Op op, int width, boolean isVolatile) {
        Object key = List.of(
                op.type, width, List.of(op.operands), op.bias, op.scale, op.offset, memoryVersion[op.space.ordinal()]);
        return List.of(
                isVolatile
                        ? define(op, op.type, width, loops.size())
                        : numbered(key, op, op.type, width, loops.size()));
    }

    void store(Op op) {
        memoryVersion[op.space.ordinal()]++;
        define(op, op.type, 0, loops.size());
    }

    Value atomic(Op op) {
        memoryVersion[op.space.ordinal()]++;
        return define(op, op.type, 1, loops.size())[0];
    }

    void barrier() {
        forgetMemory();
        define(op(Opcode.BARRIER, ScalarType.INT), ScalarType.INT, 0, loops.size());
    }

    void forgetMemory() {
        Arrays.setAll(memoryVersion, space -> memoryVersion[space] + 1);
    }

    Cell cell(Symbol.@Nullable Variable owner, ScalarType type, @Nullable String name) {
        Value variable = value(Value.Kind.VARIABLE, type, 0);
        variable.name = name;
        return new Cell(owner, variable, loops.size());
    }

    Value read(Cell cell) {
        int changedAt = loops.size();
        while (changedAt > cell.declaredAt
                && (cell.owner == null || !loops.get(changedAt - 1).changes().test(cell.owner))) {
            changedAt--;
        }
        if (cell.known != null && cell.knownAt >= changedAt) {
            return cell.known;
        }
        Value copy = define(op(Opcode.MOVE, cell.type(), cell.variable), cell.type(), 1, changedAt)[0];
        copy.name = cell.variable.name;
        know(cell, copy, false);
        return copy;
    }

    void write(Cell cell, Value value) {
        Op move = op(Opcode.MOVE, value.type, value);
        move.results = new Value[] {cell.variable};
        blockOf(nests.element()).ops.add(move);
        if (value.name == null && !value.constant()) {
            value.name = cell.variable.name;
        }
        know(cell, value, true);
    }

    private void know(Cell cell, @Nullable Value value, boolean written) {
        nests.element().trail.add(new Undo(cell, cell.known, cell.knownAt, written));
        cell.known = value;
        cell.knownAt = loops.size();
    }

    /** Whether any work-item can get here. */
    boolean reachable() {
        List<ControlNode> nodes = body();
        return nodes.isEmpty()
                || !(nodes.get(nodes.size() - 1) instanceof ControlNode.Exit exit && exit.unless() == null);
    }

    void branch(Value condition, Runnable then, Runnable otherwise) {
        if (condition.constant()) {
            (condition.bits != 0 ? then : otherwise).run();
        } else {
            test(condition);
            ControlNode branch =
                    new ControlNode.Branch(condition, close(open(then), true), close(open(otherwise), true));
            body().add(branch);
        }
    }

    /** A scope that nothing leaves early is no scope, and what was learnt in it still holds. */
    void scope(Consumer<ControlNode.Scope> inside) {
        ControlNode.Scope scope = new ControlNode.Scope();
        Nest nest = open(() -> inside.accept(scope));
        if (!nest.nodes.isEmpty() && nest.nodes.get(nest.nodes.size() - 1).equals(new ControlNode.Exit(scope, null))) {
            nest.nodes.remove(nest.nodes.size() - 1);
            scope.exits--;
        }
        if (scope.exits > 0) {
            scope.body.addAll(close(nest, true));
            body().add(scope);
            return;
        }
        Nest outer = nests.element();
        outer.numbered.addAll(nest.numbered);
        outer.trail.addAll(nest.trail);
        for (ControlNode node : nest.nodes) {
            if (node instanceof ControlNode.Basic block) {
                blockOf(outer).ops.addAll(block.ops);
            } else {
                outer.nodes.add(node);
            }
        }
    }

    void exit(ControlNode.Scope scope, @Nullable Value unless) {
        boolean always = unless == null || (unless.constant() && unless.bits == 0);
        if (!reachable() || (unless != null && unless.constant() && !always)) {
            return;
        }
        if (unless != null && !always) {
            test(unless);
        }
        scope.exits++;
        body().add(new ControlNode.Exit(scope, always ? null : unless));
    }

    /** Every work-item comes here last. */
    void end() {
        test(constant(ScalarType.INT, 0));
    }

    private void test(Value condition) {
        define(op(Opcode.BRANCH, condition.type, condition), condition.type, 0, loops.size());
    }

    void loop(SourcePosition at, Predicate<Symbol.Variable> changes, Runnable inside) {
        ControlNode.Loop loop = new ControlNode.Loop(at);
        forgetMemory();
        loops.add(new OpenLoop(nests.element(), changes));
        Nest nest = open(inside);
        loops.remove(loops.size() - 1);
        loop.body.addAll(close(nest, true));
        body().add(loop);
    }

    /** Finds something out by lowering code, and leaves no trace of that code. */
    <T> T rehearse(Supplier<T> question) {
        nests.push(new Nest());
        T answer = question.get();
        close(nests.pop(), false);
        return answer;
    }

    private Nest open(Runnable inside) {
        nests.push(new Nest());
        inside.run();
        return nests.pop();
    }

    private List<ControlNode> close(Nest nest, boolean mayHaveRun) {
        nest.numbered.forEach(numbering::remove);
        for (int at = nest.trail.size() - 1; at >= 0; at--) {
            Undo undo = nest.trail.get(at);
            undo.cell().known = undo.known();
            undo.cell().knownAt = undo.knownAt();
        }
        if (mayHaveRun) {
            nest.trail.stream()
                    .filter(Undo::written)
                    .map(Undo::cell)
                    .distinct()
                    .forEach(cell -> know(cell, null, true));
        }
        return nest.nodes;
    }
}
