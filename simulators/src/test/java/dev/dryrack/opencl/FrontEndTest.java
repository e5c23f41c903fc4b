package dev.dryrack.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.language.KernelSource;
import dev.dryrack.opencl.run.Argument;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.opencl.run.RunObserver;
import dev.dryrack.opencl.unit.KernelSimulation;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FrontEndTest {
    private static final Device DEVICE = Runs.device("tesla-k40", "");
    private static final String SAMPLE = """
            #define TWICE(v) ((v) + (v))
            #if TWICE(2) > 3
            typedef struct { float4 at; int count[2]; } Cell;
            #endif
            constant float table[] = {1, 2.5f, 3};
            float pick(const Cell *cell, int k) { return k > 1 ? cell->at.x : table[k]; }
            kernel void sample(global float *out, global const int *in) {
              local int shared[8];
              Cell cell = {(float4)(1, 2, in[0], 4), {0, 1}};
              uint id = get_global_id(0);
              shared[id % 8] = atomic_inc(&shared[0]);
              barrier(CLK_LOCAL_MEM_FENCE);
              #pragma unroll 2
              for (int k = 0; k < 3; k++) { if (id & 1) continue; cell.at.xy += TWICE(pick(&cell, k)); }
              switch (id) { case 1: cell.count[id] = sizeof(Cell); default: break; }
              do id >>= 1; while (id > 2 && !in[id]);
              out[id] = dot(cell.at, convert_float4(as_uchar4(shared[1]))) + cell.count[1];
            }
            """;

    /** What one work-item leaves in the first of eight longs. */
    private static long run(String source, Map<String, String> defines) {
        KernelLaunch launch = new KernelLaunch(
                KernelSource.of(source, defines).code(), NdRange.line(1, 1), List.of(Argument.output(8)));
        Interpreter interpreter = Interpreter.exact(launch, Context.PLAIN);
        interpreter.run(0, RunObserver.NONE);
        return interpreter.memory().changed(launch.code().regions().get(0)).getOrDefault(0L, 0L);
    }

    private static String kernel(String body) {
        return "kernel void k(global long *out) {\n" + body + "\n}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            out[0] = missing;                              | 10 | 'missing' is not declared
            out[0] = 1 out[1] = 2;                         | 12 | expected ';'
            printf("x");                                   |  1 | no built-in function that is supported
            image2d_t picture;                             |  1 | 'image2d_t' is not supported
            goto end;                                      |  1 | 'goto' is not supported
            float4 a = 1; float2 b = a;                    | 26 | float4 cannot be used as float2
            float4 a = 1; out[0] = a.q;                    | 26 | float4 has no 'q'
            int4 a = (int4)(1, 2);                         | 10 | 4 components, not 2
            const int a = 1; a++;                          | 19 | const
            float a = 1; a %= 2;                           | 16 | needs integers
            long *p = out;                                 | 11 | global long* cannot be used as private long*
            local float tile[out[0]];                      | 21 | expected a constant
            out[0] = sqrt(1, 2);                           | 10 | takes 1 argument, not 2
            break;                                         |  1 | outside any loop
            k(out);                                        |  1 | no recursion
            out[0] = 09;                                   | 10 | is no number
            out[0] = 1 − 2;                                | 12 | U+2212
            /* open                                        |  1 | never closed
            ` #include "secrets.h"`                        |  3 | #include is not supported
            ` #if 1`                                       |  3 | no #endif
            ` #error too old`                              |  3 | too old
            """)
    void aRefusalGivesTheLineAndColumn(String line, int column, String words) {
        assertThatThrownBy(() -> KernelSource.of(kernel(line), Map.of()))
                .hasMessageContainingAll("/spec/source: line 2, column " + column + ":", words);
    }

    static Stream<String> endless() {
        BiFunction<Integer, IntFunction<String>, String> lines =
                (count, line) -> IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
        return Stream.of(
                lines.apply(60, n -> "#define A%d A%d A%2$d".formatted(n, n + 1)) + "A0",
                lines.apply(2000, n -> "#define A%d A%d".formatted(n, n + 1)) + "A0",
                "#define D(x) x x\n" + "D(".repeat(90) + "1" + ")".repeat(90),
                "#define J(x) x##x\n#define D(x) J(x)\n" + "D(".repeat(60) + "a" + ")".repeat(60),
                "#define I(x) x\n" + "I(".repeat(20_000) + ")".repeat(20_000),
                kernel("out[0] = " + "(".repeat(40_000)),
                kernel("out[0] = " + "1 + ".repeat(20_000) + "1;"),
                kernel("{".repeat(40_000)),
                kernel("int " + "*".repeat(40_000) + "p;"),
                "long f0(long a) { return a * a; }\n"
                        + lines.apply(60, n -> "long f%d(long a) { return f%d(f%2$d(a)); }".formatted(n + 1, n))
                        + kernel("out[0] = f60(out[1]);"),
                "long f0(long a) { return a; }\n"
                        + lines.apply(2000, n -> "long f%d(long a) { return f%d(a); }".formatted(n + 1, n))
                        + kernel("out[0] = f2000(1);"),
                "typedef struct { int a; } S0;\n"
                        + lines.apply(3000, n -> "typedef struct{S%d a;}S%d;".formatted(n, n + 1))
                        + kernel("S3000 s = {1};"),
                kernel(lines.apply(4, n -> "#pragma unroll\nfor (int i = 0; i < 4000; i++)") + "out[0] *= i;"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("endless")
    void whatGrowsWithoutLimitIsRefused(String source) {
        assertThatThrownBy(() -> KernelSource.of(source, Map.of()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("line ");
    }

    @Test
    void macrosFollowTheStandard() {
        assertThat(run(
                        """
                #define value value
                #define JOIN(a, b) a ## b
                #define FIRST(a, ...) a
                #define CALL(f, ...) f(__VA_ARGS__)
                #define LONG_ONE 1 + \\
                    2
                #if 0
                it's not read
                #endif
                """
                                + kernel(
                                        "long value = JOIN(1, 0) + JOIN(, 100); out[0] = value + CALL(FIRST, 1000, 7, 8) + LONG_ONE * 2;"),
                        Map.of()))
                .isEqualTo(10 + 100 + 1000 + 1 + 2 * 2);
    }

    @Test
    void aGivenMacroStandsAndEveryLineKeepsItsPlace() {
        String source = "#define N \\\n 3 /* three\n */\n" + kernel("out[0] = N * M;");
        KernelSource given = KernelSource.of(source, Map.of("N", "5", "M", "7"));

        assertThat(run(source, Map.of("N", "5", "M", "7"))).isEqualTo(35);
        assertThat(run(given.standalone(), Map.of())).isEqualTo(35);
        assertThat(given.lines().lines().toList().get(4)).isEqualTo("out[0] = N * M;");
    }

    /** Java has C's precedence for these operators, so an expression is built as text and as a value together. */
    @Property(tries = 300, seed = "18")
    void operatorsBindAsInC(@ForAll long seed) {
        Map.Entry<String, Long> expression = expression(new Random(seed), 0);

        assertThat(run(kernel("out[1] = 3; long three = out[1]; out[0] = " + expression.getKey() + ";"), Map.of()))
                .isEqualTo(expression.getValue());
    }

    private static Map.Entry<String, Long> expression(Random random, int level) {
        List<List<String>> levels = List.of(List.of("|"), List.of("^"), List.of("&"), List.of("+", "-"), List.of("*"));
        if (level == levels.size()) {
            long number = random.nextLong(2000) - 1000;
            return random.nextBoolean() ? Map.entry("~three", ~3L) : Map.entry(number + "L", number);
        }
        Map.Entry<String, Long> left = expression(random, level + 1);
        while (random.nextInt(5) < 2) {
            String operator =
                    levels.get(level).get(random.nextInt(levels.get(level).size()));
            Map.Entry<String, Long> right = expression(random, level + 1);
            long a = left.getValue();
            long b = right.getValue();
            long value = Map.of("|", a | b, "^", a ^ b, "&", a & b, "+", a + b, "-", a - b, "*", a * b)
                    .get(operator);
            left = Map.entry(left.getKey() + " " + operator + " " + right.getKey(), value);
        }
        return left;
    }

    @Property(tries = 30, seed = "18")
    void layoutChangesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> gaps = List.of(" ", "\t", " /* a */ ", " \\\n");
        String spaced = Pattern.compile(" ")
                .matcher(SAMPLE)
                .replaceAll(space -> Matcher.quoteReplacement(gaps.get(random.nextInt(gaps.size()))));
        String saved =
                "\ufeff" + spaced.replace("\n", List.of("\n", "\r\n", "\r").get(random.nextInt(3)));

        assertThat(opcodes(saved)).isEqualTo(opcodes(SAMPLE));
    }

    private static List<Opcode> opcodes(String source) {
        return KernelSource.of(source, Map.of()).code().ops().stream()
                .map(op -> op.opcode)
                .toList();
    }

    /** Tokens are dropped, swapped and repeated. What still compiles must simulate, or be refused with a place too. */
    @Property(tries = 1500, seed = "18")
    void aDamagedKernelIsTakenOrRefusedWithItsPlace(@ForAll @IntRange(max = Integer.MAX_VALUE) int seed) {
        Random random = new Random(seed);
        List<String> tokens = new ArrayList<>(Pattern.compile("\\w+|\\S|\n")
                .matcher(SAMPLE)
                .results()
                .map(match -> match.group())
                .toList());
        List<String> spaces = new ArrayList<>(List.of(SAMPLE.split("\\w+|\\S|\n", -1)));
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            String other = tokens.get(random.nextInt(tokens.size()));
            tokens.set(
                    at, List.of("", other, other, tokens.get(at) + " " + other).get(random.nextInt(4)));
        }
        String source = IntStream.range(0, tokens.size())
                .mapToObj(at -> spaces.get(at) + tokens.get(at))
                .collect(Collectors.joining());
        try {
            KernelCode code = KernelSource.of(source, Map.of()).code();
            List<Argument> arguments = code.parameters().stream()
                    .map(parameter -> parameter.region() == null ? Argument.number(1) : Argument.output(64))
                    .toList();
            KernelLaunch launch = new KernelLaunch(code, NdRange.line(1, 8), arguments);
            int[] blocks = {0};
            Interpreter.exact(launch, Context.PLAIN).run(0, (block, items, weight) -> ++blocks[0] < 1000);
            if (blocks[0] < 1000) {
                assertThat(KernelSimulation.run(DEVICE, launch, null, Context.PLAIN)
                                .cycles())
                        .as(source)
                        .isPositive();
            }
        } catch (InvalidInputException e) {
            assertThat(e.getMessage()).as(source).matches("/spec/source: line \\d+, column \\d+: .+");
        } catch (RuntimeException e) {
            throw new AssertionError(source, e);
        }
    }
}
