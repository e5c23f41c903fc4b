package dev.dryrack.opencl.compiler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Pipeline;
import dev.dryrack.opencl.hardware.Pipelines;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.MathFunction;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import dev.dryrack.opencl.ir.WorkItemQuery;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a device's instructions for a block's operations. A product that only one sum uses is fused with it, a
 * vector's components are packed where the pipeline takes several, and a division or a function becomes a sequence.
 */
final class Selection {
    private static final int[] NONE = {};

    /** The Newton steps that make a double from the special unit's estimate. */
    private static final int REFINEMENTS = 6;

    /** The ordinary instructions of an integer division by what is not known, and by a constant. */
    private static final int DIVISION = 18;

    private static final int DIVISION_BY_CONSTANT = 3;

    private final Device device;
    private final Pipelines pipelines;
    private final Pipeline scalarAlu;
    private final VirtualRegisters registers;
    private final int[] uses;

    /** The block being selected: its instructions, its accesses so far, and the ids of its operations that are free. */
    private List<Instruction> code = List.of();

    private int accesses;
    private final BitSet free = new BitSet();

    Selection(KernelCode kernel, Device device, VirtualRegisters registers) {
        this.device = device;
        this.registers = registers;
        pipelines = device.pipelines();
        scalarAlu = new Pipeline(
                pipelines.scalar().unit(),
                pipelines.scalar().lanes(),
                Math.min(pipelines.scalar().latency(), pipelines.integer().latency()),
                1,
                1);
        uses = new int[kernel.values()];
        kernel.ops().forEach(op -> Arrays.stream(op.operands).forEach(operand -> uses[operand.id]++));
    }

    List<Instruction> select(ControlNode.Basic block) {
        code = new ArrayList<>();
        accesses = 0;
        block.ops.forEach(op -> coalesce(op, block.ops.get(0).id));
        List<Op> pack = new ArrayList<>();
        for (Op op : block.ops) {
            if (free.get(op.id) || renames(op)) {
                continue;
            }
            if (!pack.isEmpty() && !joins(pack, op)) {
                select(pack);
                pack.clear();
            }
            pack.add(op);
        }
        if (!pack.isEmpty()) {
            select(pack);
        }
        return code;
    }

    /** Lets an operation write straight to the variable that its result is moved to, and finds products to fuse. */
    private void coalesce(Op op, int firstInBlock) {
        if (op.opcode == Opcode.MOVE && op.result().kind == Value.Kind.VARIABLE) {
            Value source = op.operands[0];
            Op made = source.definition;
            if (made != null && made.id >= firstInBlock && made.opcode != Opcode.MOVE && !registers.numbered(source)) {
                registers.join(source, op.result());
                free.set(op.id);
            }
        } else if ((op.opcode == Opcode.ADD || op.opcode == Opcode.SUB)
                && (op.type.floating() || device.compiler().integerMad())) {
            for (Value operand : op.operands) {
                Op product = operand.from(Opcode.MUL);
                if (product != null && product.id >= firstInBlock && uses[operand.id] == 1 && !op.negates()) {
                    free.set(product.id);
                    return;
                }
            }
        }
    }

    private @Nullable Op productIn(Op op) {
        for (Value operand : op.operands) {
            if (operand.definition != null
                    && operand.definition.opcode == Opcode.MUL
                    && free.get(operand.definition.id)) {
                return operand.definition;
            }
        }
        return null;
    }

    /** Gives the result its operand's register, if that takes no instruction. */
    private boolean renames(Op op) {
        boolean known = op.query != null && !op.query.perItem() && op.query != WorkItemQuery.GROUP_ID;
        boolean same = switch (op.opcode) {
            case MOVE -> op.result().kind == Value.Kind.TEMPORARY;
            case REINTERPRET -> true;
            case CONVERT ->
                !op.type.floating()
                        && !op.result().type.floating()
                        && op.result().type.bytes() >= Integer.BYTES;
            case CALL -> op.function == MathFunction.FABS;
            default -> known || op.negates();
        };
        if (!same || registers.numbered(op.result())) {
            return false;
        }
        if (known) {
            registers.makeImmediate(op.result());
        } else {
            registers.join(op.result(), op.operands[op.operands.length - 1]);
        }
        return true;
    }

    private boolean joins(List<Op> pack, Op op) {
        Op first = pack.get(0);
        boolean estimates = op.opcode == Opcode.DIV || (op.function != null && op.function.special > 0);
        int most = Math.min(
                multiplier(device, op.type).packed(),
                estimates ? pipelines.special().packed() : Integer.MAX_VALUE);
        return op.vector != 0
                && op.vector == first.vector
                && op.opcode == first.opcode
                && op.type == first.type
                && (productIn(op) == null) == (productIn(first) == null)
                && pack.size() < most;
    }

    private void select(List<Op> pack) {
        Op op = pack.get(0);
        if (op.onMemory()) {
            access(op);
            return;
        }
        List<Value> in = new ArrayList<>();
        for (Op member : pack) {
            Op product = productIn(member);
            in.addAll(product == null ? List.of() : Arrays.asList(product.operands));
            Arrays.stream(member.operands)
                    .filter(operand -> product == null || !operand.equals(product.result()))
                    .forEach(in::add);
        }
        int[] reads = registers.of(in);
        if (op.results.length == 0) {
            Instruction.Kind kind = op.opcode == Opcode.BARRIER ? Instruction.Kind.BARRIER : Instruction.Kind.BRANCH;
            code.add(new Instruction(
                    kind,
                    kind == Instruction.Kind.BRANCH && op.operands[0].constant() ? "end" : Names.of(kind),
                    pipelines.scalar(),
                    op,
                    NONE,
                    reads,
                    -1));
            return;
        }
        int[] writes = registers.of(pack.stream().map(Op::result).toList());
        String name = op.function != null
                ? op.function.toString()
                : op.query != null ? op.query.toString() : productIn(op) != null ? "mad" : Names.of(op.opcode);
        String mnemonic = op.query != null ? name : name + "." + op.type + (pack.size() == 1 ? "" : pack.size());
        List<Pipeline> sequence = sequenceOf(op);
        for (int step = 0; step < sequence.size(); step++) {
            Pipeline pipeline = registers.scalar(op.result()) && !op.type.floating() ? scalarAlu : sequence.get(step);
            code.add(new Instruction(
                    Instruction.Kind.COMPUTE,
                    step == 0 ? mnemonic : "  step " + (step + 1),
                    pipeline,
                    op,
                    writes,
                    step == 0 ? reads : writes,
                    -1));
        }
    }

    /** The pipelines that an operation passes, each step needing the one before. */
    private List<Pipeline> sequenceOf(Op op) {
        Pipeline integer = pipelines.integer();
        Pipeline adder = op.type.floating() ? multiplier(device, op.type) : integer;
        Op product = productIn(op);
        return switch (op.opcode) {
            case MOVE, SELECT, QUERY, REINTERPRET -> List.of(integer);
            case CONVERT ->
                List.of(
                        op.type == ScalarType.DOUBLE || op.result().type == ScalarType.DOUBLE
                                ? multiplier(device, ScalarType.DOUBLE)
                                : op.type.floating() || op.result().type.floating() ? pipelines.fp32() : integer);
            case MUL, MAD -> multiplication(op);
            case DIV, REM -> {
                Value divisor = op.operands[1];
                if (op.type.floating()) {
                    yield estimate(op.type, divisor.constant() ? 0 : 1, 1);
                }
                yield divisor.constant()
                        ? Collections.nCopies(Long.bitCount(divisor.bits) == 1 ? 1 : DIVISION_BY_CONSTANT, integer)
                        : Collections.nCopies(DIVISION, integer);
            }
            case CALL -> {
                MathFunction function = requireNonNull(op.function);
                if (function.onIntegers() || function.special + function.ordinary <= 1) {
                    yield function.special > 0
                            ? estimate(op.type, 1, 0)
                            : List.of(function == MathFunction.MUL_HI ? pipelines.multiply() : adder);
                }
                yield op.approximate
                        ? estimate(op.type, function.arity, function.arity)
                        : estimate(op.type, function.special, function.ordinary);
            }
            default -> product == null ? List.of(adder) : multiplication(product);
        };
    }

    /** A shift multiplies by a power of two, and an addition gives a product that steps with its loop. */
    private List<Pipeline> multiplication(Op op) {
        if (op.type.floating()) {
            return List.of(multiplier(device, op.type));
        }
        Value factor = op.operands[1];
        if (op.result().stepwise || (factor.constant() && Long.bitCount(factor.bits) == 1)) {
            return List.of(pipelines.integer());
        }
        return Collections.nCopies(op.type.bytes() == Long.BYTES && !factor.constant() ? 3 : 1, pipelines.multiply());
    }

    /** A double refines each estimate, and needs a polynomial of twice the length. */
    private List<Pipeline> estimate(ScalarType type, int special, int ordinary) {
        List<Pipeline> sequence = new ArrayList<>(Collections.nCopies(special, pipelines.special()));
        int steps =
                type == ScalarType.DOUBLE ? special * REFINEMENTS + (ordinary > 1 ? 2 * ordinary : ordinary) : ordinary;
        sequence.addAll(Collections.nCopies(steps, multiplier(device, type)));
        return sequence;
    }

    private void access(Op op) {
        boolean stack = op.space == AddressSpace.PRIVATE;
        int atOnce = stack ? Math.max(1, Integer.BYTES / op.type.bytes()) : CompiledKernel.scalarsAtOnce(op, device);
        List<Value> operands = Arrays.asList(op.operands);
        for (int first = 0; first < op.width(); first += atOnce) {
            int end = Math.min(op.width(), first + atOnce);
            boolean store = op.opcode == Opcode.STORE;
            List<Value> in = new ArrayList<>(store ? operands.subList(0, Op.DATA) : operands);
            in.addAll(store ? operands.subList(Op.DATA + first, Op.DATA + end) : List.of());
            code.add(new Instruction(
                    stack ? Instruction.Kind.SPILL : Instruction.Kind.valueOf(op.opcode.name()),
                    Names.of(op.opcode) + "." + op.space + ".b" + (end - first) * op.type.bits(),
                    pipelines.loadStore(),
                    op,
                    store ? NONE : registers.of(Arrays.asList(op.results).subList(first, end)),
                    registers.of(in),
                    stack ? -1 : accesses++));
        }
    }

    /** A device with no arithmetic on halves still loads and stores them, and treats them as floats. */
    static Pipeline multiplier(Device device, ScalarType type) {
        Pipelines pipelines = device.pipelines();
        return switch (type) {
            case FLOAT -> pipelines.fp32();
            case DOUBLE -> requireNonNullElse(pipelines.fp64(), pipelines.fp32());
            case HALF -> requireNonNullElse(pipelines.fp16(), pipelines.fp32());
            default -> pipelines.multiply();
        };
    }
}
