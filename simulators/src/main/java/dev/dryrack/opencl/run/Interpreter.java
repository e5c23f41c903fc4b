package dev.dryrack.opencl.run;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.SourcePosition;
import dev.dryrack.opencl.ir.Value;
import dev.dryrack.opencl.ir.WorkItemQuery;
import dev.dryrack.schema.InvalidInputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs work-groups. All the work-items of one go in lock step, each operation on those that have reached it, which
 * meets any barrier and shows where waves diverge.
 *
 * <p>An {@link #exact} interpreter works everything out. A {@link #sampling} one works out only what addresses and
 * conditions depend on, skips through long loops, and gives each work-group the buffers as the host filled them.
 */
public final class Interpreter {
    /** What one work-group may cost to sample, in the units of {@link #effort}. */
    public static final long MAX_EFFORT = 800_000_000;

    private static final long CHECKPOINT_EFFORT = 2_000_000;
    private static final int[] FIRST = {0};

    private final KernelLaunch launch;
    private final NdRange range;
    private final Context context;
    private final boolean exact;
    private final long allowance;
    private final RegisterFile registers;
    private final DeviceMemory memory;
    private final ItemSet everyone;
    private final long[][] localIds = new long[4][];
    private final long[] addresses;
    private final Map<ControlNode, ItemSet> waiting = new HashMap<>();

    private RunObserver observer = RunObserver.NONE;
    private long group;
    private double weight;
    private long issued;
    private long effort;
    private long effortAtStart;
    private long nextCheckpoint;
    private boolean stopped;

    private @Nullable SourcePosition partialBarrier;

    /** Of the loops being run, the one that has made the most trips, and how many. */
    private SourcePosition longestLoop;

    private long longestTrips;

    private Interpreter(KernelLaunch launch, Context context, boolean exact, long allowance) {
        this.launch = launch;
        this.context = context;
        this.exact = exact;
        this.allowance = allowance;
        range = launch.range();
        registers = new RegisterFile(launch, this::runs);
        memory = new DeviceMemory(launch);
        everyone = ItemSet.all(range.workGroupSize());
        addresses = new long[range.workGroupSize()];
        longestLoop = launch.code().position();
        Arrays.setAll(
                localIds,
                dimension -> Arrays.stream(everyone.items())
                        .mapToLong(item -> range.localId(item, dimension))
                        .toArray());
    }

    public static Interpreter exact(KernelLaunch launch, Context context) {
        return new Interpreter(launch, context, true, Long.MAX_VALUE);
    }

    /** @param allowance the operations after which a loop is skipped through */
    public static Interpreter sampling(KernelLaunch launch, long allowance, Context context) {
        return new Interpreter(launch, context, false, allowance);
    }

    public DeviceMemory memory() {
        return memory;
    }

    /** What it has done in all: a count of operations, each weighted by about the nanoseconds that it takes. */
    public long effort() {
        return effort;
    }

    /** A barrier that only some of a work-group reached. */
    public Optional<SourcePosition> partialBarrier() {
        return Optional.ofNullable(partialBarrier);
    }

    /** @throws InvalidInputException if the work-group goes out of bounds, or is sampled and does not end */
    public void run(long workGroup, RunObserver watcher) {
        group = workGroup;
        observer = watcher;
        weight = 1;
        issued = 0;
        longestTrips = 0;
        effortAtStart = effort;
        stopped = false;
        memory.forget(space -> !exact || space != AddressSpace.GLOBAL);
        run(launch.code().body(), everyone);
    }

    private boolean runs(Op op) {
        return exact || launch.code().steering().get(op.id);
    }

    /** Gives the work-items that come out at the end. */
    private ItemSet run(List<ControlNode> nodes, ItemSet entering) {
        ItemSet active = entering;
        for (int at = 0; at < nodes.size() && !active.isEmpty() && !stopped; at++) {
            ControlNode node = nodes.get(at);
            if (node instanceof ControlNode.Basic block) {
                run(block, active.items());
            } else if (node instanceof ControlNode.Branch branch) {
                long[] condition = registers.of(branch.condition());
                ItemSet otherwise = active.where(condition, false);
                active = run(branch.then(), active.where(condition, true)).with(run(branch.otherwise(), otherwise));
            } else if (node instanceof ControlNode.Scope scope) {
                active = run(scope.body, active).with(requireNonNullElse(waiting.remove(scope), ItemSet.NONE));
            } else if (node instanceof ControlNode.Exit exit) {
                ItemSet staying =
                        exit.unless() == null ? ItemSet.NONE : active.where(registers.of(exit.unless()), true);
                if (staying.items().length < active.items().length) {
                    ItemSet leaving = exit.unless() == null ? active : active.where(registers.of(exit.unless()), false);
                    waiting.merge(exit.scope(), leaving, ItemSet::with);
                }
                active = staying;
            } else {
                repeat((ControlNode.Loop) node, active);
                active = ItemSet.NONE;
            }
        }
        return active;
    }

    private void repeat(ControlNode.Loop loop, ItemSet entering) {
        ItemSet active = entering;
        double outerWeight = weight;
        // Once a work-group has had its allowance twice over, its later loops get little.
        long until = issued + Math.min(Long.MAX_VALUE / 2, issued / 2 > allowance ? allowance / 8 : allowance);
        TripSkipper skipper = null;
        for (long trips = 1; !active.isEmpty() && !stopped; trips++) {
            active = run(loop.body, active);
            if (trips > longestTrips) {
                longestTrips = trips;
                longestLoop = loop.position;
            }
            spend(20);
            if (loop.test != null && issued > until && !active.isEmpty()) {
                skipper = skipper == null ? new TripSkipper(loop, loop.test, registers) : skipper;
                long standsFor = skipper.next(active.items());
                spend(200 + 8L * range.workGroupSize());

                weight = outerWeight * standsFor;
            }
        }
        weight = outerWeight;
    }

    private void spend(long amount) {
        effort += amount;
        if (effort >= nextCheckpoint) {
            nextCheckpoint = effort + CHECKPOINT_EFFORT;
            context.checkpoint();
            if (!exact && effort - effortAtStart > MAX_EFFORT) {
                throw longestLoop.error("this loop has not ended after " + longestTrips + " trips in work-group "
                        + group + ", and its trips cannot be counted ahead. It never ends, or is too long to simulate"
                        + dataHint());
            }
        }
    }

    private void run(ControlNode.Basic block, int[] items) {
        if (!observer.entering(block, items, weight)) {
            stopped = true;
            return;
        }
        spend(20 + items.length);
        for (Op op : block.ops) {
            if (op.onMemory()) {
                access(op, items);
            } else if (op.opcode == Opcode.BARRIER) {
                partialBarrier = items.length < everyone.items().length ? op.position : partialBarrier;
            } else if (op.opcode != Opcode.BRANCH && runs(op)) {
                compute(op, op.result().uniform ? FIRST : items);
            }
            issued += op.opcode == Opcode.MOVE ? 0 : 1;
        }
        spend(3L * block.ops.size());
    }

    private void compute(Op op, int[] items) {
        long[] result = registers.of(op.result());
        if (op.query != null) {
            query(op.query, (int) op.operands[0].bits, result, items);
            spend(50 + items.length);
            return;
        }
        Value[] in = op.operands;
        long[] a = registers.of(in[0]);
        long[] b = registers.of(in[in.length / 2]);
        long[] c = registers.of(in[in.length - 1]);
        int maskA = maskOf(a);
        int maskB = maskOf(b);
        int maskC = maskOf(c);
        ScalarType type = op.result().type;
        if (op.opcode == Opcode.MOVE) {
            for (int item : items) {
                result[item] = a[item & maskA];
            }
        } else if (op.opcode == Opcode.ADD && type == ScalarType.INT) {
            for (int item : items) {
                result[item] = (int) (a[item & maskA] + b[item & maskB]);
            }
        } else {
            for (int item : items) {
                result[item] = op.evaluate(type, a[item & maskA], b[item & maskB], c[item & maskC]);
            }
        }
        spend(15 + (long) items.length * (op.opcode == Opcode.CALL ? 60 : op.opcode == Opcode.MOVE ? 1 : 4));
    }

    /** What turns a local id into a position in an array, which may have one entry for all. */
    private static int maskOf(long[] array) {
        return array.length == 1 ? 0 : -1;
    }

    private void query(WorkItemQuery query, int dimension, long[] result, int[] items) {
        long common = switch (query) {
            case GLOBAL_ID -> range.globalId(group, 0, dimension);
            case GROUP_ID -> range.groupId(group, dimension);
            case GLOBAL_SIZE -> range.groups(dimension) * range.localSize(dimension);
            case LOCAL_SIZE -> range.localSize(dimension);
            case NUM_GROUPS -> range.groups(dimension);
            case WORK_DIM -> range.dimensions();
            case LOCAL_ID, GLOBAL_OFFSET -> 0;
        };
        for (int item : items) {
            result[item] = common + (query.perItem() ? localIds[dimension][item] : 0);
        }
    }

    private void access(Op op, int[] items) {
        long[] base = registers.of(op.operands[0]);
        long[] index = registers.of(op.operands[1]);
        ScalarType indexType = op.operands[1].type;
        int bytes = op.bytes();
        for (int item : items) {
            long address = base[item & maskOf(base)]
                    + indexType.wrap(index[item & maskOf(index)] + op.bias) * op.scale
                    + op.offset;
            if (!memory.holds(address, bytes)) {
                throw outOfBounds(op, item, address);
            }
            addresses[item] = address;
        }
        observer.accessed(op, items, addresses);
        spend(30 + 8L * items.length);
        if (runs(op)) {
            int[] moving = op.opcode == Opcode.LOAD && op.result().uniform ? new int[] {items[0]} : items;
            for (int part = 0; part < op.width(); part++) {
                move(op, part, moving);
            }
            spend((op.opcode == Opcode.LOAD ? 20L : 60L) * moving.length * op.width());
        }
    }

    private void move(Op op, int part, int[] items) {
        long offset = (long) part * op.type.bytes();
        long[] held = registers.of(op.opcode == Opcode.STORE ? op.operands[Op.DATA + part] : op.results[part]);
        int mask = maskOf(held);
        for (int item : items) {
            long address = addresses[item] + offset;
            if (op.opcode == Opcode.LOAD) {
                held[item & mask] = memory.read(address, op.type, item);
                continue;
            }
            long stored = held[item & mask];
            if (op.opcode == Opcode.ATOMIC) {
                long[] first = registers.of(op.operands[Op.DATA]);
                long[] second = registers.of(op.operands[op.operands.length - 1]);
                long old = memory.read(address, op.type, item);
                stored = op.updated(old, first[item & maskOf(first)], second[item & maskOf(second)]);
                held[item & mask] = old;
            }
            if (!memory.write(address, op.type, item, stored)) {
                throw op.position.error("a work-group writes and reads back too much of one array to simulate");
            }
        }
    }

    private InvalidInputException outOfBounds(Op op, int item, long address) {
        String id = IntStream.range(0, range.dimensions())
                .mapToObj(dimension -> Long.toString(range.globalId(group, item, dimension)))
                .collect(Collectors.joining(", "));
        return op.position.error("out of bounds: work-item (" + id + ") "
                + (op.opcode == Opcode.LOAD ? "reads " : "writes ") + memory.describe(address) + dataHint());
    }

    private String dataHint() {
        return launch.code()
                .steeringRead()
                .map(read -> ". This may come from the made-up data that line " + read.position.line()
                        + " reads, which an argument's value, fill and max shape")
                .orElse("");
    }
}
