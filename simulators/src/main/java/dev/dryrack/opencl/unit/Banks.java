package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.hardware.LocalMemory;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/** A compute unit's local memory. An access takes as many cycles as its busiest bank has different words to give. */
final class Banks {
    private static final int WORD = 4;

    private final LocalMemory memory;

    /** A loop moves all of a wave's addresses alike, so its first trip stands for the rest. */
    private final IdentityHashMap<Instruction, int[]> passesByWave = new IdentityHashMap<>();

    private final int wavesPerGroup;
    private long free;
    private long busyCycles;
    private int worstConflict = 1;

    Banks(LocalMemory memory, int wavesPerGroup) {
        this.memory = memory;
        this.wavesPerGroup = wavesPerGroup;
    }

    /** Gives the cycle at which a load's data arrives. */
    long access(Instruction instruction, Instruction.Access access, Wave wave, long now) {
        int[] passes = passesByWave.computeIfAbsent(instruction, unused -> new int[wavesPerGroup]);
        if (passes[wave.number] == 0) {
            passes[wave.number] = passes(access, wave);
        }
        free = Math.max(free, now) + passes[wave.number];
        busyCycles += passes[wave.number];
        return free - 1 + memory.latency();
    }

    private int passes(Instruction.Access access, Wave wave) {
        Set<Long> words = new HashSet<>();
        int[] inBank = new int[memory.banks()];
        int most = 0;
        for (int item = wave.first; item < wave.end; item++) {
            long address = access.index().at(item, 0, 0) * access.buffer().elementBytes() + access.offset();
            for (long word = address / WORD; word <= (address + access.bytes() - 1) / WORD; word++) {
                if (words.add(word)) {
                    most = Math.max(most, ++inBank[(int) (word % inBank.length)]);
                }
            }
        }
        int least = (words.size() + inBank.length - 1) / inBank.length;
        worstConflict = Math.max(worstConflict, most / least);
        return most;
    }

    long free() {
        return free;
    }

    long busyCycles() {
        return busyCycles;
    }

    /** The most that any access took, as a multiple of what its size needs. */
    int worstConflict() {
        return worstConflict;
    }
}
