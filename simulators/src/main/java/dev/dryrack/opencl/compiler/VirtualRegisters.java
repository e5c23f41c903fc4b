package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Numbers what registers and the scoreboard hold. Values that a move or a free conversion joins are one. */
final class VirtualRegisters {
    private static final int UNNUMBERED = -2;

    /** Of a constant or an argument, which an instruction takes with no register. */
    private static final int IMMEDIATE = -1;

    private final int[] numbers;
    private final boolean scalarUniforms;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> bytes = new ArrayList<>();

    VirtualRegisters(KernelCode code, Device device) {
        numbers = new int[code.values()];
        Arrays.fill(numbers, UNNUMBERED);
        scalarUniforms = device.compiler().scalarUniforms();
    }

    /** Whether it lives in a scalar register, which a whole wave shares. */
    boolean scalar(Value value) {
        return scalarUniforms && value.uniform && !value.type.floating();
    }

    boolean numbered(Value value) {
        return numbers[value.id] != UNNUMBERED;
    }

    int of(Value value) {
        if (!numbered(value)) {
            // Ids and sizes are size_t, but compilers know that they fit one register.
            boolean narrow =
                    value.from(Opcode.QUERY) != null || !(value.type.floating() || value.type.bytes() == Long.BYTES);
            numbers[value.id] = value.immediate()
                    ? IMMEDIATE
                    : add(value.toString(), scalar(value) ? 0 : narrow ? Integer.BYTES : value.type.bytes());
        }
        return numbers[value.id];
    }

    int[] of(List<Value> values) {
        int[] found = new int[values.size()];
        int count = 0;
        for (Value value : values) {
            found[count] = of(value);
            count += found[count] == IMMEDIATE ? 0 : 1;
        }
        return Arrays.copyOf(found, count);
    }

    void join(Value value, Value to) {
        numbers[value.id] = of(to);
    }

    void makeImmediate(Value value) {
        numbers[value.id] = IMMEDIATE;
    }

    int add(String name, int size) {
        names.add(name);
        bytes.add(size);
        return names.size() - 1;
    }

    int count() {
        return names.size();
    }

    int bytes(int number) {
        return bytes.get(number);
    }

    int bytes(int[] some) {
        return Arrays.stream(some).map(this::bytes).sum();
    }

    String names(int[] some) {
        return Arrays.stream(some).mapToObj(names::get).collect(Collectors.joining(", "));
    }
}
