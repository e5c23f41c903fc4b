package dev.dryrack.opencl.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Starts loads ahead of their use, with the arithmetic that gives their addresses, as far as a budget of registers
 * goes. So a wave has several in flight.
 */
final class LoadHoisting {
    /** How many instructions ahead a load is looked for. */
    private static final int WINDOW = 64;

    private LoadHoisting() {}

    static List<Instruction> apply(List<Instruction> code, VirtualRegisters registers, int budgetBytes) {
        if (code.stream().noneMatch(LoadHoisting::isLoad)) {
            return code;
        }
        List<Instruction> ordered = new ArrayList<>();
        List<Instruction> window = new ArrayList<>();
        Set<Integer> unused = new HashSet<>();
        for (int taken = 0; ordered.size() < code.size(); ) {
            while (window.size() < WINDOW && taken < code.size()) {
                window.add(code.get(taken++));
            }
            int held = unused.stream().mapToInt(registers::bytes).sum();
            Instruction next = window.remove(pick(window, unused, registers, budgetBytes - held));
            Arrays.stream(next.reads).forEach(unused::remove);
            if (isLoad(next)) {
                Arrays.stream(next.writes).forEach(unused::add);
            }
            ordered.add(next);
        }
        return ordered;
    }

    /** The first of what the next load needs, if it fits and none of that waits for memory; else the first of all. */
    private static int pick(List<Instruction> window, Set<Integer> loading, VirtualRegisters registers, int freeBytes) {
        int position = 0;
        while (position < window.size() && !isLoad(window.get(position))) {
            position++;
        }
        if (position == window.size() || registers.bytes(window.get(position).writes) > freeBytes) {
            return 0;
        }
        List<Instruction> needed = new ArrayList<>(List.of(window.get(position)));
        int first = position;
        for (int earlier = position - 1; earlier >= 0; earlier--) {
            Instruction candidate = window.get(earlier);
            if (needed.stream().anyMatch(candidate::conflictsWith)) {
                if (candidate.kind != Instruction.Kind.COMPUTE
                        || Arrays.stream(candidate.reads).anyMatch(loading::contains)) {
                    return 0;
                }
                needed.add(candidate);
                first = earlier;
            }
        }
        return first;
    }

    private static boolean isLoad(Instruction instruction) {
        return instruction.kind == Instruction.Kind.LOAD;
    }
}
