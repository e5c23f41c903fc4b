package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.kernel.Statement;
import java.util.List;
import java.util.function.UnaryOperator;

/** A kernel's instructions, in the shape of its loops and branches. */
sealed interface Block {
    record Straight(List<Instruction> instructions) implements Block {}

    record Loop(int trips, List<Block> body) implements Block {}

    /** What the work-items run that the branch sends down this path. */
    record Path(Statement.Branch branch, int path, List<Block> body) implements Block {}

    /** The same shape, with each run of instructions rewritten. */
    static List<Block> rewrite(List<Block> blocks, UnaryOperator<List<Instruction>> pass) {
        return blocks.stream()
                .<Block>map(block -> {
                    if (block instanceof Loop loop) {
                        return new Loop(loop.trips(), rewrite(loop.body(), pass));
                    }
                    if (block instanceof Path path) {
                        return new Path(path.branch(), path.path(), rewrite(path.body(), pass));
                    }
                    return new Straight(pass.apply(((Straight) block).instructions()));
                })
                .toList();
    }
}
