package dev.dryrack.opencl.language;

import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the parsers of types, expressions and statements share: the tokens, and the names in scope. */
final class ParseState {
    /** How deep brackets, blocks and chains of operators may go. */
    static final int MAX_DEPTH = 256;

    private final List<Lexeme> tokens;
    private final Deque<Map<String, Symbol>> scopes = new ArrayDeque<>();
    private int at;
    private int depth;

    /** Of the loop or function being read. */
    Stmt.Summary summary = new Stmt.Summary();

    ParseState(List<Lexeme> tokens) {
        this.tokens = tokens;
        scopes.push(new HashMap<>());
    }

    Lexeme peek() {
        return peek(0);
    }

    Lexeme peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    boolean atEnd() {
        return peek().kind() == Lexeme.Kind.END;
    }

    Lexeme next() {
        Lexeme token = peek();
        at++;
        summary.weigh(1);
        return token;
    }

    boolean accept(String text) {
        boolean found = peek().is(text);
        if (found) {
            next();
        }
        return found;
    }

    Lexeme expect(String text) {
        if (!peek().is(text)) {
            throw expected("'" + text + "'");
        }
        return next();
    }

    Lexeme name() {
        if (peek().kind() != Lexeme.Kind.NAME) {
            throw expected("a name");
        }
        return next();
    }

    InvalidInputException expected(String what) {
        return peek().error("expected " + what + ", but found " + peek());
    }

    /** Goes a level deeper, and gives the depth to {@link #rise} to afterwards. */
    int descend() {
        if (depth == MAX_DEPTH) {
            throw peek().error("the source nests more than " + MAX_DEPTH + " deep here");
        }
        return depth++;
    }

    int depth() {
        return depth;
    }

    void rise(int level) {
        depth = level;
    }

    void openScope() {
        scopes.push(new HashMap<>());
    }

    void closeScope() {
        scopes.pop();
    }

    void declare(Lexeme at, String name, Symbol symbol) {
        if (scopes.element().put(name, symbol) != null && !(symbol instanceof Symbol.TypeName)) {
            throw at.error(at + " is already declared");
        }
    }

    @Nullable
    Symbol find(String name) {
        for (Map<String, Symbol> scope : scopes) {
            Symbol symbol = scope.get(name);
            if (symbol != null) {
                return symbol;
            }
        }
        return null;
    }

    /** Reads something, and gives a summary of it alone. The caller adds that to the one round it. */
    <T> T summarised(Stmt.Summary into, Supplier<T> reader) {
        Stmt.Summary outer = summary;
        summary = into;
        T result = reader.get();
        summary = outer;
        return result;
    }
}
