package dev.dryrack.opencl.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the values that differ between work-items. A variable also does if some work-items write it and others do not:
 * that is, unless every use lies in the one divergent construct that holds all its writes. So a loop's counter stays
 * uniform inside {@code if (id < n)}, but not where work-items leave that loop at different times.
 */
final class Uniformity {
    private final Set<ControlNode> divergentScopes = new HashSet<>();

    /** The divergent constructs round the node being visited, outermost first, each as its own object. */
    private final List<Object> open = new ArrayList<>();

    /** How many of those were open where each open scope began. */
    private final Map<ControlNode, Integer> openAt = new HashMap<>();

    private final Map<Value, Object> writtenIn = new HashMap<>();
    private boolean changed;

    private Uniformity() {}

    static void mark(List<ControlNode> body) {
        Uniformity pass = new Uniformity();
        pass.open.add(body);
        PassLimit limit = new PassLimit(body);
        do {
            limit.spend(4);
            pass.changed = false;
            pass.writtenIn.clear();
            // The second time round, reads that come before their writes are held against those.
            pass.visit(body);
            pass.visit(body);
        } while (pass.changed);
    }

    private void visit(List<ControlNode> nodes) {
        for (ControlNode node : nodes) {
            if (node instanceof ControlNode.Basic block) {
                block.ops.forEach(this::visit);
            } else if (node instanceof ControlNode.Branch branch) {
                inside(branch.then(), !branch.condition().uniform);
                inside(branch.otherwise(), !branch.condition().uniform);
            } else if (node instanceof ControlNode.Scope scope) {
                openAt.put(scope, open.size() + (divergentScopes.contains(scope) ? 1 : 0));
                inside(scope.body, divergentScopes.contains(scope));
            } else if (node instanceof ControlNode.Loop loop) {
                visit(loop.body);
            } else if (node instanceof ControlNode.Exit exit) {
                boolean some = exit.unless() != null && !exit.unless().uniform;
                if (some || open.size() > requireNonNull(openAt.get(exit.scope()))) {
                    changed |= divergentScopes.add(exit.scope());
                }
            }
        }
    }

    private void inside(List<ControlNode> nodes, boolean divergent) {
        if (divergent) {
            open.add(nodes);
        }
        visit(nodes);
        if (divergent) {
            open.remove(open.size() - 1);
        }
    }

    private void visit(Op op) {
        boolean differs = op.opcode == Opcode.ATOMIC
                || (op.opcode == Opcode.LOAD && op.space == AddressSpace.PRIVATE)
                || (op.query != null && op.query.perItem());
        for (Value operand : op.operands) {
            Object writer = writtenIn.get(operand);
            if (writer != null && open.stream().noneMatch(construct -> construct == writer)) {
                diverge(operand);
            }
            differs |= !operand.uniform;
        }
        Object here = open.get(open.size() - 1);
        for (Value result : op.results) {
            boolean elsewhere =
                    result.kind == Value.Kind.VARIABLE && writtenIn.computeIfAbsent(result, unused -> here) != here;
            if (differs || elsewhere) {
                diverge(result);
            }
        }
    }

    private void diverge(Value value) {
        changed |= value.uniform;
        value.uniform = false;
    }
}
