package dev.dryrack.opencl.ir;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the operations that something depends on, by going backwards through a kernel until nothing more turns up. It
 * serves twice: what no effect depends on is dead, and what no address or condition depends on need not be run to learn
 * how the kernel behaves.
 */
final class Slice {
    private final boolean effects;
    private final BitSet needed = new BitSet();
    private final BitSet temporaries = new BitSet();

    /** Variables are numbered apart from other values, to keep the sets of live ones small. */
    private final Map<Value, Integer> variables = new HashMap<>();

    /** The variables that are live at a scope's end, and at a loop's top. */
    private final Map<ControlNode, BitSet> liveAt = new HashMap<>();

    /** The regions that needed loads read, by address space; 0 stands for one that is not known. */
    private final Map<AddressSpace, BitSet> read = new EnumMap<>(AddressSpace.class);

    private boolean grew;

    private Slice(boolean effects) {
        this.effects = effects;
    }

    static BitSet ofEffects(List<ControlNode> body) {
        return new Slice(true).find(body);
    }

    /** A load or store that is not in it still has its address worked out. */
    static BitSet ofAddresses(List<ControlNode> body) {
        return new Slice(false).find(body);
    }

    private BitSet find(List<ControlNode> body) {
        PassLimit limit = new PassLimit(body);
        do {
            limit.spend(1 + variables.size() / 1024);
            grew = false;
            through(body, new BitSet());
        } while (grew);
        return needed;
    }

    /** Turns the variables that are live after the nodes into those that are live before them. */
    private void through(List<ControlNode> nodes, BitSet live) {
        for (int at = nodes.size() - 1; at >= 0; at--) {
            ControlNode node = nodes.get(at);
            if (node instanceof ControlNode.Basic block) {
                for (int op = block.ops.size() - 1; op >= 0; op--) {
                    through(block.ops.get(op), live);
                }
            } else if (node instanceof ControlNode.Branch branch) {
                BitSet otherwise = (BitSet) live.clone();
                through(branch.then(), live);
                through(branch.otherwise(), otherwise);
                live.or(otherwise);
            } else if (node instanceof ControlNode.Scope scope) {
                liveAt.put(scope, (BitSet) live.clone());
                through(scope.body, live);
                liveAt.remove(scope);
            } else if (node instanceof ControlNode.Exit exit) {
                if (exit.unless() == null) {
                    live.clear();
                }
                live.or(requireNonNull(liveAt.get(exit.scope())));
            } else if (node instanceof ControlNode.Loop loop) {
                BitSet top = liveAt.computeIfAbsent(loop, unused -> new BitSet());
                live.clear();
                live.or(top);
                through(loop.body, live);
                int before = top.cardinality();
                top.or(live);
                grew |= top.cardinality() > before;
            }
        }
    }

    private void through(Op op, BitSet live) {
        boolean wanted = op.opcode == Opcode.BRANCH || op.opcode == Opcode.BARRIER;
        for (Value result : op.results) {
            if (result.kind == Value.Kind.VARIABLE) {
                wanted |= live.get(numberOf(result));
                live.clear(numberOf(result));
            } else {
                wanted |= temporaries.get(result.id);
            }
        }
        if (op.opcode == Opcode.STORE || op.opcode == Opcode.ATOMIC) {
            wanted |= effects || mayBeRead(op);
        }
        if (wanted && op.onMemory() && op.opcode != Opcode.STORE) {
            BitSet regions = read.computeIfAbsent(op.space, unused -> new BitSet());
            grew |= !regions.get(regionOf(op));
            regions.set(regionOf(op));
        }
        if (wanted) {
            needed.set(op.id);
        }
        int operands = wanted ? op.operands.length : op.onMemory() && !effects ? Op.DATA : 0;
        for (int at = 0; at < operands; at++) {
            Value operand = op.operands[at];
            if (operand.kind == Value.Kind.VARIABLE) {
                live.set(numberOf(operand));
            } else {
                temporaries.set(operand.id);
            }
        }
    }

    private boolean mayBeRead(Op write) {
        BitSet regions = read.get(write.space);
        return regions != null && (regionOf(write) == 0 || regions.get(0) || regions.get(regionOf(write)));
    }

    private static int regionOf(Op op) {
        Value base = op.operands[0];
        return base.constant() ? MemoryRegion.idOf(base.bits) : 0;
    }

    private int numberOf(Value variable) {
        return variables.computeIfAbsent(variable, unused -> variables.size());
    }
}
