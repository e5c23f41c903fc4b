package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.kernel.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers the components of a kernel's variables, which are what registers and the scoreboard hold. */
final class Values {
    private final Map<String, int[]> byVariable = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final List<Integer> bytes = new ArrayList<>();

    /** The components from {@code first} on. A scalar stands for all of them. */
    int[] of(Operand.Variable variable, int first, int count) {
        int[] all = byVariable.computeIfAbsent(
                variable.name(),
                name -> IntStream.range(0, variable.width())
                        .map(lane -> add(
                                variable.width() == 1 ? name : name + "." + lane,
                                variable.type().bytes()))
                        .toArray());
        return all.length == 1 ? all : Arrays.copyOfRange(all, first, first + count);
    }

    int add(String name, int size) {
        names.add(name);
        bytes.add(size);
        return names.size() - 1;
    }

    int count() {
        return names.size();
    }

    int bytes(int value) {
        return bytes.get(value);
    }

    int bytes(int[] values) {
        return Arrays.stream(values).map(this::bytes).sum();
    }

    String name(int... values) {
        String first = names.get(values[0]);
        return values.length == 1 ? first : first + ":" + names.get(values[values.length - 1]);
    }
}
