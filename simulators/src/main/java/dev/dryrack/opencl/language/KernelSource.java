package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ElementLayout;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * OpenCL C that has been preprocessed, parsed and lowered.
 *
 * <p>{@code a[i] = 2 * b[i + 1]} in a kernel becomes a query of the id, a load with a bias of 1, a multiplication and a
 * store. {@link Preprocessor} gives tokens, {@link KernelParser} a tree, and {@link StatementLowering} walks that tree
 * while {@link Emitter} folds and shares what it is asked to make.
 */
public final class KernelSource {
    static final int MAX_CHARACTERS = 100_000;

    /** A sweep asks for the same source at every point, and a calibration at every step. */
    private static final int REMEMBERED = 32;

    private static final Map<List<Object>, KernelSource> RECENT = new ConcurrentHashMap<>();

    private final String text;
    private final Map<String, String> defines;
    private final Preprocessor preprocessor;
    private final KernelCode code;

    private KernelSource(String text, Map<String, String> defines) {
        this.text = text;
        this.defines = defines;
        preprocessor = new Preprocessor(text, defines);
        code = lower(KernelParser.parse(preprocessor.output()));
    }

    /**
     * @param defines macros, each on one line, that stand whatever the text defines them as
     * @throws InvalidInputException with the line and column of what is not valid or not supported
     */
    public static KernelSource of(String text, Map<String, String> defines) {
        if (text.length() > MAX_CHARACTERS) {
            throw new InvalidInputException("/spec/source", "expected at most " + MAX_CHARACTERS + " characters");
        }
        List<Object> key = List.of(text, Map.copyOf(defines));
        KernelSource source = RECENT.get(key);
        if (source == null) {
            source = new KernelSource(text, new TreeMap<>(defines));
            if (RECENT.size() >= REMEMBERED
                    || RECENT.values().stream()
                                    .mapToLong(kept -> kept.code.values())
                                    .sum()
                            > 200_000) {
                RECENT.clear();
            }
            RECENT.put(key, source);
        }
        return source;
    }

    public KernelCode code() {
        return code;
    }

    /** The value of an expression of whole numbers and the source's macros. */
    public long evaluate(String expression, String pointer) {
        try {
            return ExpressionParser.constantOf(preprocessor.expand(expression));
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    pointer, e.violations().get(0).detail().replaceFirst("^line \\d+, ", ""));
        }
    }

    /** The given macros that the text never names. */
    public List<String> unnamedDefines() {
        Set<String> names = Stream.concat(Stream.of(text), defines.values().stream())
                .flatMap(part -> Lexer.tokensOf(part).stream())
                .map(Lexeme::text)
                .collect(Collectors.toSet());
        return defines.keySet().stream().filter(name -> !names.contains(name)).toList();
    }

    /** The text with the given values in its own definitions, and every line where it was. */
    public String lines() {
        String[] lines = text.split("\r\n|\r|\n", -1);
        for (List<Lexeme> definition : preprocessor.overridden()) {
            String name = definition.get(0).text();
            int first = definition.get(0).position().line() - 1;
            int last = definition.get(definition.size() - 1).position().line() - 1;
            // A comment that the last line opens must stay open.
            boolean opensComment = lines[last].lastIndexOf("/*") > lines[last].lastIndexOf("*/");
            Arrays.fill(lines, first, last + 1, "");
            lines[first] = "#define " + name + " " + defines.get(name);
            lines[last] += opensComment ? " /*" : "";
        }
        return String.join("\n", lines);
    }

    /** {@link #lines}, and after them a note of the macros that it must be built with. */
    public String annotated() {
        return lines()
                + (passed().isEmpty()
                        ? ""
                        : passed().stream()
                                .map(line -> "// " + line)
                                .collect(Collectors.joining("", "\n\n// Built with:\n", "")));
    }

    /** What a driver's compiler is given, and gives the same line numbers for. */
    public String standalone() {
        return (passed().isEmpty() ? "" : String.join("", passed()) + "#line 1\n") + lines();
    }

    private List<String> passed() {
        Set<String> inPlace = preprocessor.overridden().stream()
                .map(line -> line.get(0).text())
                .collect(Collectors.toSet());
        return defines.entrySet().stream()
                .filter(define -> !inPlace.contains(define.getKey()))
                .map(define -> "#define " + define.getKey() + " " + define.getValue() + "\n")
                .toList();
    }

    private static KernelCode lower(KernelParser.TranslationUnit unit) {
        Symbol.Routine kernel = unit.kernel();
        Set<Symbol.Variable> evicted = new HashSet<>();
        for (int visits = 0; ; ) {
            int evictedBefore = evicted.size();
            Emitter out = new Emitter();
            Variables variables = new Variables(out, evicted);
            StatementLowering statements = new StatementLowering(out, variables, visits);
            List<KernelCode.Parameter> parameters = new ArrayList<>();
            List<Typed> arguments = new ArrayList<>();
            kernel.parameters.forEach(parameter -> arguments.add(argument(parameter, parameters, out, variables)));
            unit.constants().forEach(statements::lower);
            statements.inline(kernel.name, kernel, arguments);
            out.position = kernel.name.position();
            out.end();
            variables.finish();
            if (evicted.size() == evictedBefore) {
                return KernelCode.of(
                        kernel.name.text(),
                        kernel.name.position(),
                        parameters,
                        variables.regions,
                        out.body(),
                        out.values(),
                        unit.requiredSize());
            }
            visits = statements.expressions.visits() + out.values();
        }
    }

    private static Typed argument(
            Symbol.Variable parameter, List<KernelCode.Parameter> all, Emitter out, Variables variables) {
        Lexeme name = parameter.name;
        out.position = name.position();
        if (parameter.type instanceof ClType.Pointer pointer) {
            if (pointer.qualifiers().space() == AddressSpace.PRIVATE) {
                throw name.error("a kernel's pointer must be global, constant or local");
            }
            ClType element =
                    pointer.target().scalars() == 0 ? new ClType.Numeric(ScalarType.UCHAR, 1) : pointer.target();
            MemoryRegion region = variables.region(name, element, pointer.qualifiers(), all.size(), 0, List.of());
            all.add(new KernelCode.Parameter(name.text(), region.element(), region));
            return new Typed(pointer, List.of(variables.addressOf(region)));
        }
        variables.requireSmall(parameter.type);
        List<Value> parts = new ArrayList<>();
        for (ElementLayout.Leaf leaf : parameter.type.leaves()) {
            Value value = out.value(Value.Kind.ARGUMENT, leaf.type(), (long) all.size() << Integer.SIZE | parts.size());
            value.name = name.text();
            parts.add(value);
        }
        all.add(new KernelCode.Parameter(
                name.text(), new ElementLayout(parameter.type.bytes(), parameter.type.leaves()), null));
        return new Typed(parameter.type, parts);
    }
}
