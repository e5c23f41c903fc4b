package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The macros that are defined, and their expansion by Prosser's algorithm of hide sets. */
final class Macros {
    /** The tokens that all expansions together may make. */
    private static final int MAX_TOKENS = 500_000;

    private static final int MAX_DEPTH = 100;
    private static final String REST = "__VA_ARGS__";

    /** @param parameters null for a macro that takes no arguments */
    private record Macro(@Nullable List<String> parameters, List<Lexeme> body) {}

    private final Map<String, Macro> defined = new HashMap<>();
    private int made;
    private int depth;

    /** The same macros, with nothing of the limit used. */
    Macros copy() {
        Macros copy = new Macros();
        copy.defined.putAll(defined);
        return copy;
    }

    boolean has(String name) {
        return defined.containsKey(name);
    }

    void remove(String name) {
        defined.remove(name);
    }

    /** @param line what follows {@code #define}, from the macro's name on */
    void define(List<Lexeme> line) {
        Lexeme name = line.get(0);
        List<String> parameters = null;
        int at = 1;
        if (line.size() > 1 && line.get(1).is("(") && !line.get(1).spaced()) {
            parameters = new ArrayList<>();
            for (at = 2; at < line.size() && !line.get(at).is(")"); at++) {
                Lexeme token = line.get(at);
                if (at % 2 == 1 ? !token.is(",") : token.kind() != Lexeme.Kind.NAME && !token.is("...")) {
                    throw token.error("expected the macro's parameters, but found " + token);
                }
                if (at % 2 == 0) {
                    parameters.add(token.is("...") ? REST : token.text());
                }
            }
            if (at++ == line.size()) {
                throw name.error("the parameters of " + name + " are never closed");
            }
        }
        defined.put(name.text(), new Macro(parameters, List.copyOf(line.subList(at, line.size()))));
    }

    List<Lexeme> expand(List<Lexeme> tokens) {
        Deque<Lexeme> input = new ArrayDeque<>(tokens);
        List<Lexeme> output = new ArrayList<>();
        while (!input.isEmpty()) {
            Lexeme token = input.pop();
            Macro macro = token.hidden().contains(token.text()) ? null : defined.get(token.text());
            if (macro == null
                    || (macro.parameters() != null
                            && (input.isEmpty() || !input.element().is("(")))) {
                output.add(token);
                continue;
            }
            Set<String> hidden = new HashSet<>(token.hidden());
            List<List<Lexeme>> arguments = new ArrayList<>();
            if (macro.parameters() != null) {
                hidden.retainAll(
                        collect(token, macro.parameters(), input, arguments).hidden());
            }
            hidden.add(token.text());
            if (hidden.size() + depth > MAX_DEPTH) {
                throw token.error("macros nest more than " + MAX_DEPTH + " deep here");
            }
            List<Lexeme> replacement = substitute(token, macro, arguments);
            IdentityHashMap<Set<String>, Set<String>> joined = new IdentityHashMap<>();
            for (int at = replacement.size() - 1; at >= 0; at--) {
                Lexeme next = replacement.get(at);
                Set<String> both = joined.computeIfAbsent(next.hidden(), own -> union(own, hidden));
                input.push(new Lexeme(next.kind(), next.text(), token.position(), false, true, both));
            }
        }
        return output;
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        if (others.containsAll(some)) {
            return others;
        }
        Set<String> all = new HashSet<>(some);
        all.addAll(others);
        return all;
    }

    /** Takes a call's arguments from the input, and gives its closing bracket. */
    private Lexeme collect(Lexeme name, List<String> parameters, Deque<Lexeme> input, List<List<Lexeme>> arguments) {
        boolean variadic = parameters.contains(REST);
        input.pop();
        arguments.add(new ArrayList<>());
        for (int open = 0; !input.isEmpty(); ) {
            Lexeme token = input.pop();
            spend(name, 1);
            if (open == 0 && token.is(")")) {
                if (parameters.isEmpty()
                        && arguments.size() == 1
                        && arguments.get(0).isEmpty()) {
                    arguments.clear();
                } else if (variadic && arguments.size() == parameters.size() - 1) {
                    arguments.add(List.of());
                }
                if (arguments.size() != parameters.size()) {
                    throw name.error(name + " takes " + parameters.size() + " arguments, not " + arguments.size());
                }
                return token;
            }
            if (open == 0 && token.is(",") && !(variadic && arguments.size() == parameters.size())) {
                arguments.add(new ArrayList<>());
            } else {
                open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
                arguments.get(arguments.size() - 1).add(token);
            }
        }
        throw name.error("the arguments of " + name + " are never closed");
    }

    private List<Lexeme> substitute(Lexeme use, Macro macro, List<List<Lexeme>> arguments) {
        List<String> parameters = requireNonNullElse(macro.parameters(), List.of());
        List<Lexeme> body = macro.body();
        List<Lexeme> result = new ArrayList<>();
        Map<Integer, List<Lexeme>> expanded = new HashMap<>();
        boolean lastEmpty = true;
        spend(use, 1);
        for (int at = 0; at < body.size(); at++) {
            Lexeme token = body.get(at);
            if (token.is("##")) {
                continue;
            }
            boolean glued = at > 0 && body.get(at - 1).is("##");
            boolean raw = glued || (at + 1 < body.size() && body.get(at + 1).is("##"));
            int parameter = parameters.indexOf(token.text());
            List<Lexeme> part = parameter < 0 ? List.of(token) : arguments.get(parameter);
            if (token.is("#")
                    && at + 1 < body.size()
                    && parameters.contains(body.get(at + 1).text())) {
                String text = arguments.get(parameters.indexOf(body.get(++at).text())).stream()
                        .map(Lexeme::text)
                        .collect(Collectors.joining(" "));
                spend(use, text.length());
                part = List.of(Lexeme.of(Lexeme.Kind.STRING, '"' + text + '"', use.position()));
            } else if (parameter >= 0 && !raw) {
                depth++;
                part = expanded.computeIfAbsent(parameter, index -> expand(arguments.get(index)));
                depth--;
            }
            spend(use, part.size() + 1);
            if (glued && !lastEmpty && !part.isEmpty()) {
                result.add(paste(use, result.remove(result.size() - 1), part.get(0)));
                result.addAll(part.subList(1, part.size()));
            } else {
                result.addAll(part);
            }
            lastEmpty = part.isEmpty() && (lastEmpty || !glued);
        }
        return result;
    }

    private Lexeme paste(Lexeme use, Lexeme left, Lexeme right) {
        String text = left.text() + right.text();
        spend(use, text.length());
        List<Lexeme> tokens = text.equals("/*") ? List.of() : Lexer.tokensOf(text);
        if (tokens.size() != 2) {
            throw use.error("joining " + left + " and " + right + " gives no token");
        }
        return tokens.get(0);
    }

    private void spend(Lexeme use, int tokens) {
        made += tokens;
        if (made > MAX_TOKENS) {
            throw use.error("macros expand to more than " + MAX_TOKENS + " tokens");
        }
    }
}
