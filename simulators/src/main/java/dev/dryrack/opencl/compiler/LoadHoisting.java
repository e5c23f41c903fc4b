package dev.dryrack.opencl.compiler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Starts loads ahead of their use, as far as a budget of registers goes, so that a wave has several in flight. */
final class LoadHoisting {
    private LoadHoisting() {}

    static List<Instruction> apply(List<Instruction> code, Values values, int budgetBytes) {
        List<Instruction> waiting = new ArrayList<>(code);
        List<Instruction> ordered = new ArrayList<>();
        long loadsLeft = code.stream().filter(LoadHoisting::isLoad).count();
        Set<Integer> unused = new HashSet<>();
        while (loadsLeft > 0) {
            int held = unused.stream().mapToInt(values::bytes).sum();
            Instruction next = waiting.remove(pick(waiting, values, budgetBytes - held));
            Arrays.stream(next.reads()).forEach(unused::remove);
            if (isLoad(next)) {
                Arrays.stream(next.writes()).forEach(unused::add);
                loadsLeft--;
            }
            ordered.add(next);
        }
        ordered.addAll(waiting);
        return ordered;
    }

    /** The next load if it fits and nothing before it is in its way, and else the first instruction. */
    private static int pick(List<Instruction> waiting, Values values, int freeBytes) {
        int position = 0;
        while (!isLoad(waiting.get(position))) {
            position++;
        }
        Instruction load = waiting.get(position);
        boolean free = values.bytes(load.writes()) <= freeBytes
                && waiting.subList(0, position).stream().noneMatch(load::conflictsWith);
        return free ? position : 0;
    }

    private static boolean isLoad(Instruction instruction) {
        return instruction.kind() == Instruction.Kind.LOAD;
    }
}
