package dev.dryrack.worker.device.host;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded kernel of nested loops, branches and jumps on unsigned integers, whose arithmetic C defines in full. */
final class RandomKernel {
    private final Random random;
    private int loops;

    RandomKernel(long seed) {
        random = new Random(seed * 7919 + 1);
    }

    String source() {
        return "uint helper(uint a, uint *b) { if (a % 3 == 0) return a + *b; *b ^= a; return a * 5; }\n"
                + "KERNEL { uint v0 = ID, v1 = n[ID], v2 = 3, v3 = get_group_id(0), t[4] = {1, 2, v0};\n"
                + IntStream.range(0, 8)
                        .mapToObj(row -> statement(3, false) + " I(v0 + 3 * v1 + 5 * v2 + 7 * v3 + t[1] + t[3]);\n")
                        .collect(Collectors.joining())
                + "}";
    }

    private String statement(int depth, boolean inLoop) {
        String counter = "k" + loops++;
        return switch (random.nextInt(depth == 0 ? 4 : 10)) {
            case 0, 1 -> variable() + " " + pick("=", "+=", "-=", "*=", "^=") + " " + expression(3) + ";";
            case 2 -> inLoop ? "if (" + expression(1) + " % 3 == 0) " + pick("break;", "continue;") : "v2++;";
            case 3 ->
                random.nextInt(4) == 0
                        ? "v0 = helper(v0, &v1);"
                        : "t[" + pick("1", "3", "1", "3", "v3 & 3") + "] += " + expression(2) + ";";
            case 4, 5 -> "if (" + expression(2) + " & 2) " + block(depth, inLoop) + " else " + block(depth, inLoop);
            case 6, 7 ->
                "for (uint " + counter + " = " + pick("0", "ID % 3") + "; " + counter + " < "
                        + pick("3", "9", "ID % 7", "(uint)get_local_size(0)") + "; " + counter + pick("++", " += 2")
                        + ") { " + variable() + " += " + counter + "; " + block(depth, true) + " }";
            case 8 -> "{ uint " + counter + " = ID % 4; do " + block(depth, true) + " while (" + counter + "-- > 0); }";
            default ->
                "switch (" + expression(1) + " % 4) { case 0: " + block(depth, inLoop) + " default: "
                        + block(depth, inLoop) + " break; case 2: " + block(depth, inLoop) + " }";
        };
    }

    private String block(int depth, boolean inLoop) {
        return "{ " + statement(depth - 1, inLoop) + " " + statement(random.nextInt(depth), inLoop) + " }";
    }

    private String expression(int depth) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? pick("0u", "1u", "7u", "0xfffffff0u", "t[1]") : variable();
        }
        String left = expression(depth - 1);
        String right = expression(random.nextInt(depth));
        return switch (random.nextInt(6)) {
            case 0 -> "(" + left + pick(" / (", " % (") + right + " | 1))";
            case 1 -> "(uint)(" + left + pick(" < ", " >= ", " == ", " && ", " || ") + right + ")";
            case 2 ->
                "(" + left + " & 1 ? " + right + " : (uint)(" + pick("char", "ushort", "long") + ")" + variable() + ")";
            default -> "(" + left + pick(" + ", " - ", " * ", " + ", " ^ ", " | ", " << ", " >> ") + right + ")";
        };
    }

    private String variable() {
        return "v" + random.nextInt(4);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
