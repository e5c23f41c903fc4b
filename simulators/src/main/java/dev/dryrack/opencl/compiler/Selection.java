package dev.dryrack.opencl.compiler;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.compiler.Instruction.Kind;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Pipeline;
import dev.dryrack.opencl.hardware.Pipelines;
import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Operand;
import dev.dryrack.opencl.kernel.Operand.Variable;
import dev.dryrack.opencl.kernel.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses a device's instructions for a kernel's statements. Vectors become one instruction for each component. */
final class Selection {
    private static final int[] NONE = {};

    /** The Newton steps that make a double from the special unit's estimate of a reciprocal square root. */
    private static final int REFINEMENTS = 6;

    private final Device device;
    private final Pipelines pipelines;
    private final Values values;

    Selection(Device device, Values values) {
        this.device = device;
        this.pipelines = device.pipelines();
        this.values = values;
    }

    List<Block> select(List<Statement> statements, int loop) {
        List<Block> blocks = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Repeat repeat) {
                blocks.add(new Block.Loop(repeat.trips(), select(repeat.body(), loop + 1)));
            } else if (statement instanceof Statement.Branch branch) {
                for (int path = 0; path < branch.paths().size(); path++) {
                    blocks.add(
                            new Block.Path(branch, path, select(branch.paths().get(path), loop)));
                }
            } else if (!blocks.isEmpty() && blocks.get(blocks.size() - 1) instanceof Block.Straight last) {
                select(statement, loop, last.instructions());
            } else {
                List<Instruction> code = new ArrayList<>();
                select(statement, loop, code);
                blocks.add(new Block.Straight(code));
            }
        }
        return blocks;
    }

    private void select(Statement statement, int loop, List<Instruction> code) {
        if (statement instanceof Statement.Compute compute) {
            compute(compute, code);
        } else if (statement instanceof Statement.Seed seed) {
            componentwise("seed", adder(seed.result().type()), seed.result(), List.of(), code);
        } else if (statement instanceof Statement.Sum sum) {
            sum(sum, code);
        } else if (statement instanceof Statement.Load load) {
            move(Kind.LOAD, load.result(), load.buffer(), load.index(), loop, code);
        } else if (statement instanceof Statement.Store store) {
            move(Kind.STORE, store.value(), store.buffer(), store.index(), loop, code);
        } else if (statement instanceof Statement.Chase chase) {
            int[] pointer = values.of(chase.pointer(), 0, 1);
            String name = values.name(pointer);
            var access = new Instruction.Access(chase.buffer(), Index.global(1), loop, 0, Integer.BYTES);
            code.add(new Instruction(
                    Kind.CHASE,
                    "load.b32",
                    name + ", " + chase.buffer().name() + "[" + name + "]",
                    pipelines.loadStore(),
                    pointer,
                    pointer,
                    access));
        } else {
            code.add(new Instruction(Kind.BARRIER, "barrier", "", pipelines.scalar(), NONE, NONE, null));
        }
    }

    private void compute(Statement.Compute compute, List<Instruction> code) {
        Variable result = compute.result();
        DataType type = result.type();
        List<Operand> in = compute.operands();
        Pipeline multiplier = multiplier(device, type);
        switch (compute.operator()) {
            case MOVE -> componentwise("move", pipelines.integer(), result, in, code);
            case ADD -> componentwise("add", adder(type), result, in, code);
            case SUBTRACT -> componentwise("sub", adder(type), result, in, code);
            case MULTIPLY -> componentwise("mul", multiplier, result, in, code);
            case MAD -> {
                if (type != DataType.INT || device.compiler().integerMad()) {
                    componentwise("mad", multiplier, result, in, code);
                } else {
                    Variable product = in.get(2).equals(result)
                            ? new Variable("t" + values.count(), type, result.width())
                            : result;
                    componentwise("mul", multiplier, product, in.subList(0, 2), code);
                    componentwise("add", adder(type), result, List.of(product, in.get(2)), code);
                }
            }
            case RSQRT -> {
                componentwise("rsqrt", pipelines.special(), result, in, code);
                for (int step = 0; type == DataType.DOUBLE && step < REFINEMENTS; step++) {
                    componentwise("refine", multiplier, result, List.of(result, in.get(0)), code);
                }
            }
        }
    }

    private void componentwise(
            String name, Pipeline pipeline, Variable result, List<Operand> in, List<Instruction> code) {
        for (int first = 0; first < result.width(); first += pipeline.packed()) {
            int count = Math.min(pipeline.packed(), result.width() - first);
            int[] writes = values.of(result, first, count);
            int[] reads = NONE;
            StringBuilder operands = new StringBuilder(values.name(writes));
            for (Operand operand : in) {
                operands.append(", ");
                if (operand instanceof Variable variable) {
                    int[] read = values.of(variable, first, count);
                    reads = Arrays.copyOf(reads, reads.length + read.length);
                    System.arraycopy(read, 0, reads, reads.length - read.length, read.length);
                    operands.append(values.name(read));
                } else if (operand instanceof Operand.Parameter parameter) {
                    operands.append(parameter.name());
                } else {
                    operands.append(((Operand.Constant) operand).value());
                }
            }
            String mnemonic = name + "." + result.type().cName(count);
            code.add(new Instruction(Kind.COMPUTE, mnemonic, operands.toString(), pipeline, writes, reads, null));
        }
    }

    private void sum(Statement.Sum sum, List<Instruction> code) {
        DataType type = sum.result().type();
        int[] total = values.of(sum.result(), 0, 1);
        int[] parts = values.of(sum.vector(), 0, sum.vector().width());
        String name = values.name(total);
        if (parts.length == 1) {
            code.add(new Instruction(
                    Kind.COMPUTE,
                    "move." + type.cName(1),
                    name + ", " + values.name(parts),
                    pipelines.integer(),
                    total,
                    parts,
                    null));
        }
        for (int lane = 1; lane < parts.length; lane++) {
            int[] reads = {lane == 1 ? parts[0] : total[0], parts[lane]};
            String operands = name + ", " + values.name(reads[0]) + ", " + values.name(reads[1]);
            code.add(new Instruction(Kind.COMPUTE, "add." + type.cName(1), operands, adder(type), total, reads, null));
        }
    }

    private void move(Kind kind, Variable variable, Buffer buffer, Index index, int loop, List<Instruction> code) {
        int size = buffer.type().bytes();
        int atOnce = Math.min(buffer.width(), device.memory().loadBytes() / size);
        for (int first = 0; first < buffer.width(); first += atOnce) {
            int count = Math.min(atOnce, buffer.width() - first);
            int[] moved = values.of(variable, first, count);
            boolean load = kind == Kind.LOAD;
            code.add(new Instruction(
                    kind,
                    (load ? "load.b" : "store.b") + count * size * Byte.SIZE,
                    values.name(moved) + ", " + buffer.name() + "+"
                            + (index.offset() * buffer.elementBytes() + (long) first * size),
                    pipelines.loadStore(),
                    load ? moved : NONE,
                    load ? NONE : moved,
                    new Instruction.Access(buffer, index, loop, first * size, count * size)));
        }
    }

    private Pipeline adder(DataType type) {
        return type == DataType.INT ? pipelines.integer() : multiplier(device, type);
    }

    static Pipeline multiplier(Device device, DataType type) {
        Pipelines pipelines = device.pipelines();
        return switch (type) {
            case FLOAT -> pipelines.fp32();
            case DOUBLE -> requireNonNull(pipelines.fp64());
            case HALF -> requireNonNull(pipelines.fp16());
            case INT -> pipelines.multiply();
        };
    }
}
