package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the specifiers and declarators of declarations. */
final class TypeParser {
    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_DEPTH = 32;
    private static final Map<String, ClType> BUILT_IN = builtIn();
    private static final Set<String> IGNORED =
            Set.of("static", "inline", "__inline", "__inline__", "extern", "restrict", "__restrict", "__restrict__");
    private static final Set<String> WORDS = Set.of(
            "const",
            "volatile",
            "typedef",
            "kernel",
            "global",
            "local",
            "constant",
            "private",
            "signed",
            "unsigned",
            "struct",
            "union",
            "enum",
            "attribute__");
    private static final Pattern UNSUPPORTED =
            Pattern.compile("image\\dd\\w*_t|sampler_t|event_t|queue_t|pipe|generic|read_only|write_only|read_write"
                    + "|atomic_(u?int|u?long|float|double|flag)");

    /** What comes before the names in a declaration. */
    static final class Specifiers {
        ClType type = ClType.Nothing.VOID;
        ClType.Qualifiers qualifiers = ClType.Qualifiers.NONE;
        boolean typedef;
        boolean kernel;
        List<Integer> requiredSize = List.of();
    }

    /** @param name null where only a type is given */
    record Declarator(@Nullable Lexeme name, ClType type, ClType.Qualifiers qualifiers) {}

    private final ParseState in;
    private final ExpressionParser expressions;

    TypeParser(ParseState in, ExpressionParser expressions) {
        this.in = in;
        this.expressions = expressions;
    }

    static ClType.@Nullable Numeric numeric(String name) {
        return BUILT_IN.get(name) instanceof ClType.Numeric numeric ? numeric : null;
    }

    boolean startsType(Lexeme token) {
        Symbol symbol = in.find(token.text());
        if (symbol != null) {
            return symbol instanceof Symbol.TypeName;
        }
        String word = wordOf(token);
        return token.kind() == Lexeme.Kind.NAME
                && (BUILT_IN.containsKey(token.text())
                        || IGNORED.contains(token.text())
                        || WORDS.contains(word)
                        || UNSUPPORTED.matcher(word).matches());
    }

    Specifiers specifiers() {
        Specifiers found = new Specifiers();
        Lexeme first = in.peek();
        ClType type = null;
        Boolean signed = null;
        while (startsType(in.peek())) {
            Symbol named = in.find(in.peek().text());
            if (named != null && (type != null || signed != null)) {
                break;
            }
            Lexeme token = in.next();
            String word = wordOf(token);
            if (named instanceof Symbol.TypeName alias) {
                type = alias.type();
                found.qualifiers =
                        alias.qualifiers().equals(ClType.Qualifiers.NONE) ? found.qualifiers : alias.qualifiers();
            } else if (BUILT_IN.containsKey(word)) {
                type = combine(token, type, requireNonNull(BUILT_IN.get(word)));
            } else if (UNSUPPORTED.matcher(word).matches()) {
                throw token.error(token + " is not supported");
            } else {
                switch (word) {
                    case "signed", "unsigned" -> signed = word.equals("signed");
                    case "struct", "union" -> type = struct(word.equals("union"));
                    case "enum" -> type = enumeration();
                    case "typedef" -> found.typedef = true;
                    case "kernel" -> found.kernel = true;
                    case "attribute__" -> attribute(found);
                    default -> found.qualifiers = qualified(found.qualifiers, word);
                }
            }
        }
        if (signed != null) {
            if (!(requireNonNullElse(type, ClType.Numeric.INT) instanceof ClType.Numeric plain)
                    || plain.scalar().floating()) {
                throw first.error("only an integer can be signed or unsigned");
            }
            type = plain.of(ScalarType.integer(plain.scalar().bytes(), signed));
        }
        if (type == null) {
            throw in.expected("a type");
        }
        found.type = type;
        return found;
    }

    /** {@code short int} and {@code long int} are one type each. */
    private static ClType combine(Lexeme token, @Nullable ClType earlier, ClType later) {
        if (earlier == null || (earlier.equals(ClType.Numeric.INT) && (token.is("long") || token.is("short")))) {
            return later;
        }
        if (token.is("int") && (earlier.equals(BUILT_IN.get("long")) || earlier.equals(BUILT_IN.get("short")))) {
            return earlier;
        }
        throw token.error("expected a name, but found " + token);
    }

    private static ClType.Qualifiers qualified(ClType.Qualifiers old, String word) {
        AddressSpace space = switch (word) {
            case "global", "local", "constant", "private" -> AddressSpace.valueOf(word.toUpperCase(Locale.ROOT));
            default -> old.space();
        };
        return new ClType.Qualifiers(
                space,
                old.readOnly() || word.equals("const") || space == AddressSpace.CONSTANT,
                old.isVolatile() || word.equals("volatile"));
    }

    Declarator declarator(Specifiers specifiers) {
        int level = in.depth();
        ClType type = specifiers.type;
        ClType.Qualifiers qualifiers = specifiers.qualifiers;
        while (in.accept("*")) {
            in.descend();
            type = new ClType.Pointer(type, qualifiers);
            qualifiers = ClType.Qualifiers.NONE;
            while (IGNORED.contains(in.peek().text()) || WORDS.contains(wordOf(in.peek()))) {
                qualifiers = qualified(qualifiers, wordOf(in.next()));
            }
        }
        boolean toArray = in.peek().is("(") && in.peek(1).is("*");
        if (toArray) {
            in.next();
            in.next();
        }
        Lexeme name = in.peek().kind() == Lexeme.Kind.NAME ? in.next() : null;
        if (toArray) {
            in.expect(")");
            if (in.peek().is("(")) {
                throw in.peek().error("OpenCL C has no pointers to functions");
            }
        }
        type = dimensions(type);
        if (type.depth() > MAX_DEPTH) {
            throw in.peek().error("types nest more than " + MAX_DEPTH + " deep here");
        }
        attributes(specifiers);
        in.rise(level);
        return toArray
                ? new Declarator(name, new ClType.Pointer(type, qualifiers), ClType.Qualifiers.NONE)
                : new Declarator(name, type, qualifiers);
    }

    private ClType dimensions(ClType element) {
        Lexeme bracket = in.peek();
        if (!in.accept("[")) {
            return element;
        }
        in.descend();
        boolean open = in.peek().is("]");
        long length = open ? 0 : expressions.constant();
        in.expect("]");
        ClType inner = dimensions(element);
        requireComplete(bracket, inner);
        if ((length < 1 && !open) || length > MAX_BYTES / inner.bytes()) {
            throw bracket.error("an array has at least one element and at most 1 GiB, and this one has " + length);
        }
        return new ClType.Array(inner, length);
    }

    static void requireComplete(Lexeme at, ClType type) {
        if (type.scalars() == 0) {
            throw at.error("the size of " + type + " is not known here");
        }
    }

    /** The type in a cast or a {@code sizeof}. */
    ClType typeName() {
        Declarator declarator = declarator(specifiers());
        if (declarator.name() != null) {
            throw declarator.name().error("expected ')', but found " + declarator.name());
        }
        return declarator.type();
    }

    void attributes(Specifiers specifiers) {
        while (in.accept("__attribute__")) {
            attribute(specifiers);
        }
    }

    private void attribute(Specifiers specifiers) {
        in.expect("(");
        for (int open = 1; open > 0; ) {
            if (in.atEnd()) {
                throw in.expected("')'");
            }
            Lexeme token = in.next();
            open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (token.is("packed")) {
                throw token.error("packed structs are not supported");
            }
            if (token.is("reqd_work_group_size")) {
                List<Integer> size = new ArrayList<>();
                for (String before : List.of("(", ",", ",")) {
                    in.expect(before);
                    size.add((int) expressions.constant());
                }
                in.expect(")");
                specifiers.requiredSize = size;
            }
        }
    }

    private ClType struct(boolean union) {
        attributes(new Specifiers());
        Lexeme start = in.peek();
        String tag = start.is("{") ? "" : in.name().text();
        ClType.Struct struct = !tag.isEmpty()
                        && in.find("struct " + tag) instanceof Symbol.TypeName known
                        && (known.type().scalars() == 0 || !in.peek().is("{"))
                ? (ClType.Struct) known.type()
                : new ClType.Struct(tag, union);
        in.declare(start, "struct " + tag, new Symbol.TypeName(struct, ClType.Qualifiers.NONE));
        if (in.accept("{")) {
            int level = in.descend();
            Map<String, ClType> fields = new LinkedHashMap<>();
            while (!in.accept("}")) {
                Specifiers specifiers = specifiers();
                do {
                    Declarator field = named(specifiers);
                    Lexeme name = requireNonNull(field.name());
                    requireComplete(name, field.type());
                    if (fields.put(name.text(), field.type()) != null) {
                        throw name.error(name + " is already declared");
                    }
                } while (in.accept(","));
                in.expect(";");
            }
            if (struct.scalars() > 0) {
                throw start.error(struct + " is already declared");
            }
            fields.forEach(struct::add);
            if (union
                    && fields.values().stream()
                            .anyMatch(field ->
                                    field.bytes() > struct.parts.get(0).type().bytes())) {
                throw start.error("a union is supported only if its first member is as large as any");
            }
            if (struct.bytes() > MAX_BYTES) {
                throw start.error("a struct has at most 1 GiB");
            }
            in.rise(level);
        }
        return struct;
    }

    /** A declarator that must have a name. */
    Declarator named(Specifiers specifiers) {
        Declarator declarator = declarator(specifiers);
        if (declarator.name() == null) {
            throw in.expected("a name");
        }
        return declarator;
    }

    private ClType enumeration() {
        if (!in.peek().is("{")) {
            in.name();
        }
        if (in.accept("{")) {
            for (long value = 0; !in.accept("}"); value++) {
                Lexeme name = in.name();
                value = in.accept("=") ? expressions.constant() : value;
                in.declare(name, name.text(), new Symbol.Enumerator(value));
                if (!in.peek().is("}")) {
                    in.expect(",");
                }
            }
        }
        return ClType.Numeric.INT;
    }

    /** A keyword means the same with two underscores before it. */
    private static String wordOf(Lexeme token) {
        return token.text().startsWith("__") ? token.text().substring(2) : token.text();
    }

    private static Map<String, ClType> builtIn() {
        Map<String, ClType> types = new HashMap<>();
        for (ScalarType scalar : ScalarType.values()) {
            for (int width : scalar == ScalarType.BOOL ? List.of(1) : List.of(1, 2, 3, 4, 8, 16)) {
                ClType type = new ClType.Numeric(scalar, width);
                types.put(type.toString(), type);
            }
        }
        ClType signedSize = new ClType.Numeric(ScalarType.LONG, 1);
        types.putAll(Map.of(
                "void", ClType.Nothing.VOID,
                "size_t", ClType.Numeric.SIZE,
                "uintptr_t", ClType.Numeric.SIZE,
                "ptrdiff_t", signedSize,
                "intptr_t", signedSize));
        return Map.copyOf(types);
    }
}
