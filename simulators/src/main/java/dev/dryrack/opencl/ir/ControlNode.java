package dev.dryrack.opencl.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Structured control flow, after WebAssembly's: {@code break}, {@code continue}, {@code return} and {@code case} all
 * leave a {@link Scope}, and a {@link Loop} goes round until its work-items have left.
 */
public sealed interface ControlNode {
    /** Operations that run one after another. A barrier or a branch is the last. */
    final class Basic implements ControlNode {
        public final List<Op> ops = new ArrayList<>();

        /** From 0, in the order of the source. */
        public int id;
    }

    record Branch(Value condition, List<ControlNode> then, List<ControlNode> otherwise) implements ControlNode {}

    final class Scope implements ControlNode {
        public final List<ControlNode> body = new ArrayList<>();

        /** How many exits lead to its end. */
        public int exits;
    }

    /** @param unless the work-items for which it is not zero stay */
    record Exit(Scope scope, @Nullable Value unless) implements ControlNode {}

    final class Loop implements ControlNode {
        public final List<ControlNode> body = new ArrayList<>();
        public final SourcePosition position;

        /** The variables that change by the same step on every trip. */
        public final List<Value> inductions = new ArrayList<>();

        /** Where the trips that are left can be counted, the comparison of integers that keeps it going. */
        public @Nullable Op test;

        public Loop(SourcePosition position) {
            this.position = position;
        }
    }

    /** Visits every node, each before those inside it. */
    static void walk(List<ControlNode> nodes, Consumer<ControlNode> visitor) {
        for (ControlNode node : nodes) {
            visitor.accept(node);
            if (node instanceof Branch branch) {
                walk(branch.then(), visitor);
                walk(branch.otherwise(), visitor);
            } else if (node instanceof Scope scope) {
                walk(scope.body, visitor);
            } else if (node instanceof Loop loop) {
                walk(loop.body, visitor);
            }
        }
    }

    static List<Basic> blocksOf(List<ControlNode> nodes) {
        List<Basic> blocks = new ArrayList<>();
        walk(nodes, node -> {
            if (node instanceof Basic block) {
                blocks.add(block);
            }
        });
        return blocks;
    }

    static List<Op> opsOf(List<ControlNode> nodes) {
        return blocksOf(nodes).stream().flatMap(block -> block.ops.stream()).toList();
    }
}
