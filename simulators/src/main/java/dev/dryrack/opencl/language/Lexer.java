package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.SourcePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts source text into tokens. Lines may end in LF, CRLF or CR. */
final class Lexer {
    /** Longest first. */
    private static final List<String> PUNCTUATORS = List.of(
            "<<= >>= ... -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= ## # ( ) [ ] { } . , ; : ? ~ ! + - * / % & | ^ < > ="
                    .split(" "));

    /** The text with continued lines joined, and where each of its characters stood. */
    private final StringBuilder text = new StringBuilder();

    private final int[] lines;
    private final int[] columns;
    private int at;

    private Lexer(String source) {
        lines = new int[source.length() + 1];
        columns = new int[source.length() + 1];
        String[] split = source.split("\r\n|\r|\n", -1);
        for (int line = 0; line < split.length; line++) {
            String content = split[line];
            boolean continued = content.stripTrailing().endsWith("\\");
            int length = continued ? content.lastIndexOf('\\') : content.length();
            for (int column = 0; column <= length; column++) {
                lines[text.length() + column] = line + 1;
                columns[text.length() + column] = column + 1;
            }
            text.append(content, 0, length).append(continued || line == split.length - 1 ? "" : "\n");
        }
    }

    /** The tokens, of which the last is the end. */
    static List<Lexeme> tokensOf(String source) {
        return new Lexer(source).all();
    }

    private List<Lexeme> all() {
        List<Lexeme> tokens = new ArrayList<>();
        boolean startsLine = true;
        boolean spaced = false;
        while (at < text.length()) {
            int start = at;
            if (skipSpace()) {
                startsLine |= peek(start) == '\n';
                spaced = true;
            } else {
                Lexeme.Kind kind = scan();
                tokens.add(new Lexeme(kind, text.substring(start, at), position(start), startsLine, spaced, Set.of()));
                startsLine = false;
                spaced = false;
            }
        }
        tokens.add(new Lexeme(Lexeme.Kind.END, "", position(at), true, true, Set.of()));
        return tokens;
    }

    private boolean skipSpace() {
        char next = peek(at);
        if (next == ' ' || (next >= '\t' && next <= '\f') || next == '\ufeff' || next == '\u00a0') {
            at++;
        } else if (startsWith("//")) {
            int end = text.indexOf("\n", at);
            at = end < 0 ? text.length() : end;
        } else if (startsWith("/*")) {
            int end = text.indexOf("*/", at + 2);
            if (end < 0) {
                throw position(at).error("this comment is never closed");
            }
            at = end + 2;
        } else {
            return false;
        }
        return true;
    }

    private Lexeme.Kind scan() {
        char first = peek(at);
        if (digit(first) || (first == '.' && digit(peek(at + 1)))) {
            do {
                boolean signed = "eEpP".indexOf(peek(at)) >= 0 && "+-".indexOf(peek(at + 1)) >= 0;
                at += signed ? 2 : 1;
            } while (inName(peek(at)) || peek(at) == '.');
            return Lexeme.Kind.NUMBER;
        }
        if (inName(first)) {
            while (inName(peek(at))) {
                at++;
            }
            return Lexeme.Kind.NAME;
        }
        if (first == '"' || first == '\'') {
            for (int end = at + 1; end < text.length() && peek(end) != '\n'; end += peek(end) == '\\' ? 2 : 1) {
                if (peek(end) == first) {
                    at = end + 1;
                    return first == '"' ? Lexeme.Kind.STRING : Lexeme.Kind.CHARACTER;
                }
            }
        }
        for (String punctuator : PUNCTUATORS) {
            if (startsWith(punctuator)) {
                at += punctuator.length();
                return Lexeme.Kind.PUNCTUATOR;
            }
        }
        at += Character.charCount(text.codePointAt(at));
        return Lexeme.Kind.STRAY;
    }

    private boolean startsWith(String prefix) {
        for (int offset = 0; offset < prefix.length(); offset++) {
            if (peek(at + offset) != prefix.charAt(offset)) {
                return false;
            }
        }
        return true;
    }

    private char peek(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private SourcePosition position(int index) {
        return new SourcePosition(lines[index], columns[index]);
    }

    private static boolean digit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean inName(char character) {
        return character < 128 && (Character.isLetterOrDigit(character) || character == '_');
    }
}
