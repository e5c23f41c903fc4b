package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.RunObserver;
import java.util.Arrays;
import java.util.List;

/** Runs a work-group, and writes down what each of its waves does, with addresses coalesced into lines or banks. */
final class Tracer implements RunObserver {
    private static final int WORD = 4;

    /** A work-group's trace is cut off when it holds this many blocks and entries. */
    private static final int MAX_SIZE = 1 << 18;

    /** It is also cut off at this many times the operations after which a loop is skipped through. */
    private static final int ALLOWANCES = 8;

    private final Device device;
    private final CompiledKernel kernel;
    private final Interpreter interpreter;
    private final long maxTurns;
    private final int[] waveOf;
    private final int wavesPerGroup;
    private final AccessPattern[] patterns;
    private final int lineBytes;
    private final int sectorBytes;

    /** What one wave's instruction touches: lines, or words of local memory, with what is asked of each. */
    private final long[] touched;

    private final long[] sectors;
    private final int[] asked;
    private final int[] inBank;

    private WaveTrace[] waves = {};
    private WaveTrace thread = new WaveTrace();
    private boolean afterBarrier;
    private long turns;
    private int size;

    Tracer(Device device, CompiledKernel kernel, Interpreter interpreter, int workGroupSize, long allowance) {
        this.device = device;
        this.kernel = kernel;
        this.interpreter = interpreter;
        maxTurns = ALLOWANCES * allowance;
        waveOf = device.wavesByItem(workGroupSize);
        wavesPerGroup = device.wavesOf(workGroupSize);
        patterns = new AccessPattern[kernel.code.ops().size()];
        Arrays.setAll(patterns, unused -> new AccessPattern());
        lineBytes = device.memory().lineBytes();
        sectorBytes = device.memory().sector();
        touched = new long[device.waveWidth() * (device.memory().loadBytes() / WORD + 1)];
        sectors = new long[touched.length];
        asked = new int[touched.length];
        inBank = new int[device.localMemory() == null ? 0 : device.localMemory().banks()];
    }

    List<AccessPattern> patterns() {
        return List.of(patterns);
    }

    /** A trace for each wave, or one for the hardware thread that runs them all, each up to a barrier in turn. */
    WaveTrace[] trace(long group) {
        waves = new WaveTrace[wavesPerGroup];
        Arrays.setAll(waves, unused -> new WaveTrace());
        thread = new WaveTrace();
        turns = 0;
        size = 0;
        interpreter.run(group, this);
        if (!device.workGroups().oneThread()) {
            return waves;
        }
        Arrays.stream(waves).forEach(thread::absorb);
        return new WaveTrace[] {thread};
    }

    @Override
    public boolean entering(ControlNode.Basic block, int[] items, double weight) {
        if (afterBarrier && device.workGroups().oneThread()) {
            Arrays.stream(waves).forEach(thread::absorb);
        }
        if (turns > maxTurns || size > MAX_SIZE) {
            return false;
        }
        afterBarrier = !block.ops.isEmpty() && block.ops.get(block.ops.size() - 1).opcode == Opcode.BARRIER;
        int bundles = kernel.bundlesIn(block.id);
        int last = -1;
        int count = 0;
        for (int at = 0; at < items.length && bundles > 0; at++) {
            if (waveOf[items[at]] != last) {
                last = waveOf[items[at]];
                waves[last].addBlock(block.id);
                count++;
            }
        }
        size += count;
        turns += Math.max(1, (long) bundles * count / wavesPerGroup);
        return true;
    }

    @Override
    public void accessed(Op op, int[] items, long[] addresses) {
        if (op.space == AddressSpace.PRIVATE) {
            return;
        }
        AccessPattern pattern = patterns[op.id];
        pattern.region = MemoryRegion.idOf(addresses[items[0]]);
        int atOnce = CompiledKernel.scalarsAtOnce(op, device) * op.type.bytes();
        for (int from = 0, to = 0; from < items.length; from = to) {
            int wave = waveOf[items[from]];
            while (to < items.length && waveOf[items[to]] == wave) {
                to++;
            }
            pattern.waves++;
            for (int offset = 0; offset < op.bytes(); offset += atOnce) {
                Piece piece = new Piece(op, items, from, to, addresses, offset, Math.min(atOnce, op.bytes() - offset));
                if (device.inScratchpad(op.space)) {
                    passes(piece, waves[wave], pattern);
                } else {
                    lines(piece, waves[wave], pattern);
                }
                waves[wave].endRecord();
            }
        }
    }

    /** The bytes that one instruction moves for the work-items from {@code from} up to {@code to}. */
    @SuppressWarnings("ArrayRecordComponent") // Lives for one call.
    private record Piece(Op op, int[] items, int from, int to, long[] addresses, int offset, int bytes) {}

    /** Finds the units of that size which a piece touches, and gives how many there are. */
    private int gather(Piece piece, int unit, int sector) {
        int count = 0;
        long highest = -1;
        long start = 0;
        long end = 0;
        int slot = 0;
        for (int at = piece.from(); at < piece.to(); at++) {
            long address = piece.addresses()[piece.items()[at]] + piece.offset();
            for (int left = piece.bytes(); left > 0; ) {
                if (address < start || address >= end) {
                    long number = address / unit;
                    start = number * unit;
                    end = start + unit;
                    slot = number > highest ? -1 : count - 1;
                    while (slot >= 0 && touched[slot] != number) {
                        slot--;
                    }
                    if (slot < 0) {
                        slot = count++;
                        touched[slot] = number;
                        sectors[slot] = 0;
                        asked[slot] = 0;
                        highest = Math.max(highest, number);
                    }
                }
                int inside = (int) (address - start);
                int taken = Math.min(left, unit - inside);
                sectors[slot] |=
                        sector == unit ? 1 : (2L << ((inside + taken - 1) / sector)) - (1L << (inside / sector));
                asked[slot] += taken;
                address += taken;
                left -= taken;
            }
        }
        return count;
    }

    private void lines(Piece piece, WaveTrace trace, AccessPattern pattern) {
        Op op = piece.op();
        boolean atomic = op.opcode == Opcode.ATOMIC;
        int count = gather(piece, lineBytes, atomic ? Math.max(op.type.bytes(), lineBytes / Long.SIZE) : sectorBytes);
        for (int slot = 0; slot < count; slot++) {
            int cost = Long.bitCount(sectors[slot]);
            if (atomic) {
                cost = (asked[slot] / op.type.bytes() + cost - 1) / cost;
                pattern.passes += cost;
                pattern.leastPasses++;
            } else if (op.opcode == Opcode.STORE
                    && asked[slot] < cost * sectorBytes
                    && !device.workGroups().oneThread()) {
                // A sector that is written only in part is read first.
                cost *= 2;
            }
            trace.addEntry(WaveTrace.entry(touched[slot], cost));
        }
        pattern.lines += count;
        pattern.bytesUsed += (long) (piece.to() - piece.from()) * piece.bytes();
        size += count;
    }

    /** A bank gives one word a cycle, to all who ask for it. The constant cache gives one address a cycle. */
    private void passes(Piece piece, WaveTrace trace, AccessPattern pattern) {
        Op op = piece.op();
        int words = gather(piece, WORD, WORD);
        // Even a word that all share goes to each lane, at most two words a pass.
        int delivered = (piece.to() - piece.from()) * Math.max(1, piece.bytes() / (2 * WORD));
        int least = (Math.max(words, delivered) + inBank.length - 1) / inBank.length;
        int most = least;
        if (op.space == AddressSpace.CONSTANT) {
            least = 1;
            most = Math.max(1, words * WORD / Math.max(WORD, piece.bytes()));
        } else {
            Arrays.fill(inBank, 0);
            for (int slot = 0; slot < words; slot++) {
                int bank = (int) (touched[slot] % inBank.length);
                inBank[bank] += op.opcode == Opcode.ATOMIC ? asked[slot] / WORD : 1;
                most = Math.max(most, inBank[bank]);
            }
        }
        pattern.passes += most;
        pattern.leastPasses += least;
        // An atomic reads and then writes.
        trace.addEntry(WaveTrace.entry(0, op.opcode == Opcode.ATOMIC ? 2 * most : most));
        size++;
    }
}
