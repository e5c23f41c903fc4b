package dev.dryrack.opencl.compiler;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.ControlNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Counts the registers that a kernel needs, from where its values are live. Where they are too few, the values that
 * live longest are kept in memory: loaded before each use, and stored after each write.
 */
final class Allocation {
    private static final int REGISTER_BYTES = 4;
    private static final int[] NONE = {};

    /** A stretch of instructions over which a value is live. It is free for the result of the one at its end. */
    private static final class Interval {
        final int value;
        final int start;
        int end;

        Interval(int value, int start) {
            this.value = value;
            this.start = start;
            end = start + 1;
        }
    }

    private final Device device;
    private final VirtualRegisters values;
    private final List<List<Instruction>> blocks;

    /** In the order of their starts. */
    private final List<Interval> intervals = new ArrayList<>();

    private final @Nullable Interval[] latest;
    private final int[] first;
    private final BitSet spilled = new BitSet();
    private int position;
    private int liveBytes;
    private int spilledBytes;

    Allocation(Device device, VirtualRegisters values, List<ControlNode> body, List<List<Instruction>> blocks) {
        this.device = device;
        this.values = values;
        this.blocks = blocks;
        latest = new Interval[values.count()];
        first = new int[values.count()];
        scan(body);
        spillToFit((device.registers().perItem() - device.registers().reserved()) * REGISTER_BYTES);
    }

    int registers() {
        return Math.max(
                1,
                (liveBytes + REGISTER_BYTES - 1) / REGISTER_BYTES
                        + device.registers().reserved());
    }

    /** The most that is in memory at once. */
    int spilledBytes() {
        return spilledBytes;
    }

    List<Instruction> withSpills(List<Instruction> code) {
        if (spilledBytes == 0) {
            return code;
        }
        List<Instruction> result = new ArrayList<>();
        for (Instruction instruction : code) {
            Arrays.stream(instruction.reads)
                    .distinct()
                    .filter(spilled::get)
                    .forEach(value -> spill("reload", instruction, value, new int[] {value}, NONE, result));
            result.add(instruction);
            Arrays.stream(instruction.writes)
                    .filter(spilled::get)
                    .forEach(value -> spill("spill", instruction, value, NONE, new int[] {value}, result));
        }
        return result;
    }

    /** One instruction for each register, of which only the last need be waited for. */
    private void spill(String name, Instruction user, int value, int[] writes, int[] reads, List<Instruction> code) {
        for (int left = Math.max(1, values.bytes(value) / REGISTER_BYTES); left > 0; left--) {
            code.add(new Instruction(
                    Instruction.Kind.SPILL,
                    name + ".b32",
                    device.pipelines().loadStore(),
                    user.op,
                    left == 1 ? writes : NONE,
                    reads,
                    -1));
        }
    }

    /** For each value an entry of the scoreboard, which values that are never live together share. */
    int[] scoreboardEntries() {
        int[] entries = new int[first.length];
        Deque<Integer> unused = new ArrayDeque<>();
        PriorityQueue<Interval> held = new PriorityQueue<>(Comparator.comparingInt(interval -> interval.end));
        for (Interval interval : intervals) {
            if (interval.start == first[interval.value]) {
                while (!held.isEmpty() && held.element().end < interval.start) {
                    unused.add(entries[held.remove().value]);
                }
                entries[interval.value] = unused.isEmpty() ? held.size() : unused.remove();
                held.add(requireNonNull(latest[interval.value]));
            }
        }
        return entries;
    }

    private void scan(List<ControlNode> nodes) {
        for (ControlNode node : nodes) {
            if (node instanceof ControlNode.Basic block) {
                int start = position;
                blocks.get(block.id).forEach(instruction -> scan(instruction, start));
            } else if (node instanceof ControlNode.Branch branch) {
                scan(branch.then());
                scan(branch.otherwise());
            } else if (node instanceof ControlNode.Scope scope) {
                scan(scope.body);
            } else if (node instanceof ControlNode.Loop loop) {
                int start = position;
                scan(loop.body);
                for (Interval interval : latest) {
                    // What comes into a loop is needed again on its next trip.
                    if (interval != null && first[interval.value] < start && interval.end >= start) {
                        interval.end = position;
                    }
                }
            }
        }
    }

    private void scan(Instruction instruction, int blockStart) {
        for (int value : instruction.reads) {
            Interval interval = latest[value];
            (interval == null ? open(value) : interval).end = position;
        }
        for (int value : instruction.writes) {
            Interval interval = latest[value];
            // A variable is dead from its last read to a write in the same block. Across blocks it may not be.
            if (interval == null || (interval.end >= blockStart && interval.end < position)) {
                open(value);
            } else {
                interval.end = position + 1;
            }
        }
        position++;
    }

    private Interval open(int value) {
        first[value] = latest[value] == null ? position : first[value];
        Interval interval = new Interval(value, position);
        intervals.add(interval);
        latest[value] = interval;
        return interval;
    }

    /** Linear scan. */
    private void spillToFit(int budget) {
        Comparator<Interval> byEnd = Comparator.<Interval>comparingInt(interval -> interval.end)
                .thenComparingInt(interval -> interval.value);
        TreeSet<Interval> live = new TreeSet<>(byEnd);
        PriorityQueue<Interval> inMemory = new PriorityQueue<>(byEnd);
        int bytes = 0;
        int stack = 0;
        for (Interval interval : intervals) {
            if (values.bytes(interval.value) == 0) {
                continue;
            }
            while (!live.isEmpty() && live.first().end <= interval.start) {
                bytes -= values.bytes(requireNonNull(live.pollFirst()).value);
            }
            while (!inMemory.isEmpty() && inMemory.element().end <= interval.start) {
                stack -= values.bytes(inMemory.remove().value);
            }
            live.add(interval);
            bytes += values.bytes(interval.value);
            while (bytes > budget || (spilled.get(interval.value) && live.contains(interval))) {
                Interval evicted = spilled.get(interval.value) && live.contains(interval) ? interval : live.last();
                live.remove(evicted);
                inMemory.add(evicted);
                spilled.set(evicted.value);
                bytes -= values.bytes(evicted.value);
                stack += values.bytes(evicted.value);
            }
            liveBytes = Math.max(liveBytes, bytes);
            spilledBytes = Math.max(spilledBytes, stack);
        }
    }
}
