package dev.dryrack.opencl.run;

import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shortens one run of a long loop whose trips can be counted. It watches the test and the induction variables over one
 * trip, which gives their steps and so the trips that are left. It then moves on to the middle one of those, which
 * stands for all that are skipped, and from there to the last. Other variables keep the values that they had.
 */
final class TripSkipper {
    private static final int LEAST_WORTH_SKIPPING = 4;

    private final Op test;
    private final List<Value> watched = new ArrayList<>();
    private final RegisterFile registers;
    private long @Nullable [][] before;
    private long[][] steps = {};
    private long owed = -1;

    TripSkipper(ControlNode.Loop loop, Op test, RegisterFile registers) {
        this.test = test;
        this.registers = registers;
        watched.addAll(Arrays.asList(test.operands));
        watched.addAll(loop.inductions);
    }

    /** Called between two trips. Gives how many trips the next stands for. */
    long next(int[] items) {
        if (owed >= 0) {
            advance(items, owed);
            owed = -1;
            return 1;
        }
        long[][] now =
                watched.stream().map(value -> registers.of(value).clone()).toArray(long[][]::new);
        long[][] earlier = before;
        before = now;
        if (earlier == null) {
            return 1;
        }
        steps = earlier;
        for (int at = 0; at < now.length; at++) {
            ScalarType signed = ScalarType.integer(watched.get(at).type.bytes(), true);
            for (int item = 0; item < now[at].length; item++) {
                steps[at][item] = signed.wrap(now[at][item] - earlier[at][item]);
            }
        }
        long left = Arrays.stream(items)
                .mapToLong(item -> tripsLeft(now, item))
                .min()
                .orElse(0);
        if (left < LEAST_WORTH_SKIPPING) {
            return 1;
        }
        before = null;
        advance(items, (left - 2) / 2);
        owed = left - 2 - (left - 2) / 2;
        return left - 1;
    }

    /** How many more times the test will hold, or 0 if it would not fail before a counter overflows. */
    private long tripsLeft(long[][] now, int item) {
        long a = at(now[0], item);
        long b = at(now[1], item);
        long closing = at(steps[0], item) - at(steps[1], item);
        long gap = b - a;
        if (closing == 0 || (test.opcode == Opcode.NE ? gap % closing != 0 : closing < 0)) {
            return 0;
        }
        long left = test.opcode == Opcode.NE ? gap / closing - 1 : (test.opcode == Opcode.LT ? gap - 1 : gap) / closing;
        return fits(a, at(steps[0], item), left + 1) && fits(b, at(steps[1], item), left + 1) ? left : 0;
    }

    private boolean fits(long from, long step, long trips) {
        double end = from + (double) step * trips;
        return end >= test.type.min() && end <= Math.min(0x1p62, test.type.number(test.type.max()));
    }

    private static long at(long[] array, int item) {
        return array[array.length == 1 ? 0 : item];
    }

    private void advance(int[] items, long trips) {
        for (int at = test.operands.length; at < watched.size(); at++) {
            Value variable = watched.get(at);
            long[] array = registers.of(variable);
            for (int item : array.length == 1 ? new int[] {0} : items) {
                array[item] = variable.type.wrap(array[item] + steps[at][item] * trips);
            }
        }
    }
}
