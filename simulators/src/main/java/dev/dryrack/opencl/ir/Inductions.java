package dev.dryrack.opencl.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds each loop's induction variables, the values that step with them, and whether its trips can be counted. */
final class Inductions {
    private final ControlNode.Loop loop;
    private final List<Op> ops;
    private final Set<Value> changing = new HashSet<>();
    private final Set<Value> stepping = new HashSet<>();

    private Inductions(ControlNode.Loop loop) {
        this.loop = loop;
        ops = ControlNode.opsOf(loop.body);
        ops.forEach(op -> changing.addAll(Arrays.asList(op.results)));
    }

    static void mark(List<ControlNode> body) {
        ControlNode.walk(body, node -> {
            if (node instanceof ControlNode.Loop loop) {
                Inductions analysis = new Inductions(loop);
                analysis.findVariables();
                analysis.findSteppingValues();
                analysis.findTest();
            }
        });
    }

    /** One that is written once, on every trip, with its own value plus what the loop does not change. */
    private void findVariables() {
        Map<Value, Integer> writes = new HashMap<>();
        Map<Value, Value> offsetOf = new HashMap<>();
        for (Op op : ops) {
            if (op.opcode == Opcode.MOVE && op.result().kind == Value.Kind.VARIABLE) {
                writes.merge(op.result(), 1, Integer::sum);
            } else if (op.opcode == Opcode.MOVE) {
                offsetOf.put(op.result(), op.operands[0]);
            } else if (op.opcode == Opcode.ADD || op.opcode == Opcode.SUB || keepsValue(op)) {
                boolean swapped = op.opcode == Opcode.ADD && !changing.contains(op.operands[0]);
                Value variable = offsetOf.get(op.operands[swapped ? 1 : 0]);
                if (variable != null && (keepsValue(op) || !changing.contains(op.operands[swapped ? 0 : 1]))) {
                    offsetOf.put(op.result(), variable);
                }
            }
        }
        for (ControlNode node : loop.body) {
            if (node instanceof ControlNode.Basic block) {
                for (Op op : block.ops) {
                    if (op.opcode == Opcode.MOVE
                            && wide(op.type)
                            && writes.getOrDefault(op.result(), 0) == 1
                            && op.result().equals(offsetOf.get(op.operands[0]))) {
                        loop.inductions.add(op.result());
                    }
                }
            }
        }
    }

    private void findSteppingValues() {
        stepping.addAll(loop.inductions);
        for (Op op : ops) {
            boolean linear = switch (op.opcode) {
                case MOVE -> op.result().kind == Value.Kind.TEMPORARY;
                case CONVERT -> keepsValue(op);
                case ADD, SUB -> true;
                case MUL -> !changing.contains(op.operands[0]) || !changing.contains(op.operands[1]);
                case SHL -> !changing.contains(op.operands[1]);
                default -> false;
            };
            if (linear && wide(op.type) && Arrays.stream(op.operands).allMatch(this::predictable)) {
                stepping.add(op.result());
                op.result().stepwise = true;
            }
        }
    }

    private void findTest() {
        Set<ControlNode> inner = new HashSet<>();
        List<ControlNode.Exit> leaving = new ArrayList<>();
        ControlNode.walk(loop.body, node -> {
            if (node instanceof ControlNode.Scope) {
                inner.add(node);
            } else if (node instanceof ControlNode.Exit exit && !inner.contains(exit.scope())) {
                leaving.add(exit);
            }
        });
        Value condition = leaving.size() == 1 && loop.body.contains(leaving.get(0))
                ? leaving.get(0).unless()
                : null;
        Op test = condition == null ? null : condition.definition;
        if (test != null
                && test.opcode.comparison()
                && test.opcode != Opcode.EQ
                && wide(test.type)
                && Arrays.stream(test.operands).allMatch(this::predictable)) {
            loop.test = test;
        }
    }

    private boolean predictable(Value value) {
        return stepping.contains(value) || !changing.contains(value);
    }

    private static boolean keepsValue(Op op) {
        return op.opcode == Opcode.CONVERT && wide(op.type) && wide(op.result().type);
    }

    private static boolean wide(ScalarType type) {
        return !type.floating() && type.bytes() >= Integer.BYTES;
    }
}
