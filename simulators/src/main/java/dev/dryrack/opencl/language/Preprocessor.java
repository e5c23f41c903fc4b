package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.SourcePosition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Obeys the directives in a source, and expands its macros. It opens no file. */
final class Preprocessor {
    private static final Macros PREDEFINED = predefined();

    /** An open {@code #if}: whether its text is now read, and whether one of its parts has been or none may be. */
    private record Conditional(Lexeme directive, boolean reading, boolean settled, boolean pastElse) {}

    private final Macros macros = PREDEFINED.copy();
    private final Map<String, String> given;
    private final Deque<Conditional> conditionals = new ArrayDeque<>();
    private final List<Lexeme> output = new ArrayList<>();
    private final List<Lexeme> pending = new ArrayList<>();
    private final List<List<Lexeme>> overridden = new ArrayList<>();

    /** @param given macros that stand whatever the source defines them as */
    Preprocessor(String source, Map<String, String> given) {
        this.given = given;
        given.forEach((name, value) -> macros.define(withoutEnd(Lexer.tokensOf(name + " " + value))));
        List<Lexeme> tokens = Lexer.tokensOf(source);
        int at = 0;
        while (tokens.get(at).kind() != Lexeme.Kind.END) {
            int start = at++;
            while (!tokens.get(at).startsLine()) {
                at++;
            }
            List<Lexeme> line = tokens.subList(start, at);
            if (!line.get(0).is("#")) {
                pending.addAll(reading() ? line : List.of());
            } else if (line.size() > 1) {
                flush();
                directive(line.get(1), line.subList(2, line.size()));
            }
        }
        flush();
        if (!conditionals.isEmpty()) {
            throw conditionals.element().directive().error("this #if has no #endif");
        }
        output.add(tokens.get(at));
    }

    List<Lexeme> output() {
        return output;
    }

    /** The source's own definitions of the given macros, each from the macro's name on. */
    List<List<Lexeme>> overridden() {
        return overridden;
    }

    /** Text with the macros expanded as they stand at the source's end. */
    List<Lexeme> expand(String text) {
        return macros.copy().expand(Lexer.tokensOf(text));
    }

    private boolean reading() {
        return conditionals.isEmpty() || conditionals.element().reading();
    }

    private void flush() {
        List<Lexeme> tokens = macros.expand(pending);
        pending.clear();
        for (int at = 0; at < tokens.size(); at++) {
            Lexeme token = tokens.get(at);
            if (token.is("_Pragma")
                    && at + 3 < tokens.size()
                    && tokens.get(at + 2).kind() == Lexeme.Kind.STRING) {
                String quoted = tokens.get(at + 2).text();
                pragma(token, withoutEnd(Lexer.tokensOf(quoted.substring(1, quoted.length() - 1))));
                at += 3;
            } else if (token.is("__LINE__")) {
                output.add(number(token.position().line(), token));
            } else {
                output.add(token);
            }
        }
    }

    private void directive(Lexeme name, List<Lexeme> rest) {
        switch (name.text()) {
            // Even in skipped text, which a driver with other macros of its own might read.
            case "include", "include_next", "import", "embed" ->
                throw name.error("#" + name.text() + " is not supported; paste the file's text into the source");
            case "if", "ifdef", "ifndef" -> {
                boolean holds = reading() && holds(name, rest);
                conditionals.push(new Conditional(name, holds, holds || !reading(), false));
            }
            case "elif", "else", "endif" -> {
                Conditional open = conditionals.poll();
                if (open == null || (open.pastElse() && !name.is("endif"))) {
                    throw name.error("this #" + name.text() + " has no #if");
                }
                if (!name.is("endif")) {
                    boolean holds = !open.settled() && (name.is("else") || holds(name, rest));
                    conditionals.push(
                            new Conditional(open.directive(), holds, holds || open.settled(), name.is("else")));
                }
            }
            default -> {
                if (reading()) {
                    obey(name, rest);
                }
            }
        }
    }

    private void obey(Lexeme name, List<Lexeme> rest) {
        switch (name.text()) {
            case "define" -> {
                if (given.containsKey(macroName(name, rest))) {
                    overridden.add(rest);
                } else {
                    macros.define(rest);
                }
            }
            case "undef" -> macros.remove(macroName(name, rest));
            case "pragma" -> pragma(name, rest);
            case "error" ->
                throw name.error("#error "
                        + rest.stream()
                                .limit(40)
                                .map(Lexeme::text)
                                .collect(Collectors.joining(" "))
                                .replaceAll("\\p{Cntrl}", " "));
            case "line", "warning" -> {}
            default -> throw name.error(name + " is no directive");
        }
    }

    private void pragma(Lexeme directive, List<Lexeme> words) {
        if (!words.isEmpty() && (words.get(0).is("unroll") || words.get(0).is("nounroll"))) {
            SourcePosition position = directive.position();
            output.add(Lexeme.of(Lexeme.Kind.UNROLL, "#pragma unroll", position));
            output.add(Lexeme.of(Lexeme.Kind.PUNCTUATOR, "(", position));
            output.addAll(
                    words.size() > 1
                            ? macros.expand(words.subList(1, words.size()))
                            : List.of(number(words.get(0).is("unroll") ? Stmt.Loop.FULLY : 1, directive)));
            output.add(Lexeme.of(Lexeme.Kind.PUNCTUATOR, ")", position));
        }
    }

    private boolean holds(Lexeme directive, List<Lexeme> rest) {
        if (directive.is("ifdef") || directive.is("ifndef")) {
            return macros.has(macroName(directive, rest)) == directive.is("ifdef");
        }
        List<Lexeme> asked = new ArrayList<>();
        for (int at = 0; at < rest.size(); at++) {
            Lexeme token = rest.get(at);
            if (token.is("defined")) {
                boolean bracketed = at + 1 < rest.size() && rest.get(at + 1).is("(");
                String name = macroName(token, rest.subList(at + (bracketed ? 2 : 1), rest.size()));
                at += bracketed ? 3 : 1;
                token = number(macros.has(name) ? 1 : 0, token);
            }
            asked.add(token);
        }
        List<Lexeme> tokens = new ArrayList<>(macros.expand(asked));
        tokens.replaceAll(token -> token.kind() == Lexeme.Kind.NAME ? number(0, token) : token);
        tokens.add(Lexeme.of(Lexeme.Kind.END, "", directive.position()));
        return ExpressionParser.constantOf(tokens) != 0;
    }

    private static String macroName(Lexeme directive, List<Lexeme> rest) {
        if (rest.isEmpty() || rest.get(0).kind() != Lexeme.Kind.NAME) {
            throw directive.error("expected a macro's name after " + directive);
        }
        return rest.get(0).text();
    }

    private static Lexeme number(int value, Lexeme at) {
        return Lexeme.of(Lexeme.Kind.NUMBER, Integer.toString(value), at.position());
    }

    private static List<Lexeme> withoutEnd(List<Lexeme> tokens) {
        return tokens.subList(0, tokens.size() - 1);
    }

    private static Macros predefined() {
        Macros macros = new Macros();
        String definitions = """
                __OPENCL_VERSION__ 120; __OPENCL_C_VERSION__ 120; CL_VERSION_1_0 100; CL_VERSION_1_1 110; CL_VERSION_1_2 120;
                __ENDIAN_LITTLE__ 1; cl_khr_fp64 1; true 1; false 0; NULL 0; CLK_LOCAL_MEM_FENCE 1; CLK_GLOBAL_MEM_FENCE 2;
                CHAR_BIT 8; CHAR_MAX 127; CHAR_MIN (-128); SCHAR_MAX 127; SCHAR_MIN (-128); UCHAR_MAX 255; SHRT_MAX 32767;
                SHRT_MIN (-32768); USHRT_MAX 65535; INT_MAX 2147483647; INT_MIN (-2147483647 - 1); UINT_MAX 0xffffffffu;
                LONG_MAX 0x7fffffffffffffffL; LONG_MIN (-LONG_MAX - 1); ULONG_MAX 0xffffffffffffffffUL;
                FLT_MAX 0x1.fffffep127f; FLT_MIN 0x1p-126f; FLT_EPSILON 0x1p-23f; MAXFLOAT FLT_MAX; HALF_MAX 65504.0h;
                DBL_MAX 0x1.fffffffffffffp1023; DBL_MIN 0x1p-1022; DBL_EPSILON 0x1p-52;
                INFINITY (1.0f / 0.0f); HUGE_VALF INFINITY; HUGE_VAL (1.0 / 0.0); NAN (0.0f / 0.0f)""";
        List<String> all = new ArrayList<>(List.of(definitions.split(";")));
        BiFunction<String, Double, List<String>> both =
                (name, value) -> List.of("M_" + name + " " + value, "M_" + name + "_F " + value + "f");
        Map.of(
                        "E",
                        Math.E,
                        "LN2",
                        Math.log(2),
                        "LN10",
                        Math.log(10),
                        "LOG2E",
                        1 / Math.log(2),
                        "LOG10E",
                        1 / Math.log(10),
                        "SQRT2",
                        Math.sqrt(2),
                        "SQRT1_2",
                        Math.sqrt(0.5))
                .forEach((name, value) -> all.addAll(both.apply(name, value)));
        Map.of(
                        "PI",
                        Math.PI,
                        "PI_2",
                        Math.PI / 2,
                        "PI_4",
                        Math.PI / 4,
                        "1_PI",
                        1 / Math.PI,
                        "2_PI",
                        2 / Math.PI,
                        "2_SQRTPI",
                        2 / Math.sqrt(Math.PI))
                .forEach((name, value) -> all.addAll(both.apply(name, value)));
        all.forEach(definition -> macros.define(withoutEnd(Lexer.tokensOf(definition))));
        return macros;
    }
}
