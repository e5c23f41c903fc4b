package dev.dryrack.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A text trace, a line at a time, as words between blanks. A brace or a colon is a word by itself. It makes no strings,
 * since a trace has tens of millions of words, and it tells the {@link Trace} which line it is at.
 */
final class TraceWords {
    private static final int MAX_LINE_BYTES = 4 << 20;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /** Each is exact in a double. */
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

    private final InputStream in;
    private final Trace trace;
    private final boolean slashComments;

    private final byte[] buffer = new byte[8192];
    private int position;
    private int filled;
    private boolean afterReturn;
    private boolean inComment;

    private byte[] line = new byte[256];
    private int length;
    private int lineNumber;

    /** Where each word starts, and where it ends. */
    private final IntArrayList bounds = new IntArrayList();

    /** @param slashComments whether comments are as in C; otherwise they start with # */
    TraceWords(InputStream in, Trace trace, boolean slashComments) throws IOException {
        this.in = in;
        this.trace = trace;
        this.slashComments = slashComments;
        if (Arrays.equals(Upload.peek(in, BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
            in.skipNBytes(BYTE_ORDER_MARK.length);
        }
    }

    /** Moves to the next line that has words, if there is one. */
    boolean nextLine() throws IOException {
        do {
            trace.at(++lineNumber);
            if (!readLine()) {
                return false;
            }
            split();
        } while (bounds.isEmpty());
        return true;
    }

    private boolean readLine() throws IOException {
        length = 0;
        while (true) {
            if (position == filled) {
                position = 0;
                filled = Math.max(0, in.read(buffer));
                if (filled == 0) {
                    return length > 0;
                }
            }
            byte next = buffer[position++];
            boolean endsPair = afterReturn && next == '\n';
            afterReturn = next == '\r';
            if (next != '\n' && next != '\r') {
                if (length == line.length) {
                    growLine();
                }
                line[length++] = next;
            } else if (!endsPair) {
                return true;
            }
        }
    }

    private void growLine() {
        if (length == MAX_LINE_BYTES) {
            throw trace.error("expected a line of at most " + (MAX_LINE_BYTES >> 20) + " MiB");
        }
        line = Arrays.copyOf(line, 2 * length);
    }

    private void split() {
        bounds.elementsCount = 0;
        int at = 0;
        while (at < length) {
            if (inComment) {
                inComment = !isPair(at, '*', '/');
                at += inComment ? 1 : 2;
            } else if (isBlank(line[at])) {
                at++;
            } else if (slashComments ? isPair(at, '/', '/') : line[at] == '#') {
                return;
            } else if (slashComments && isPair(at, '/', '*')) {
                inComment = true;
                at += 2;
            } else {
                int start = at++;
                while (at < length && !endsWord(line[start]) && !endsWord(line[at])) {
                    at++;
                }
                bounds.add(start, at);
            }
        }
    }

    private boolean isPair(int at, char first, char second) {
        return line[at] == first && at + 1 < length && line[at + 1] == second;
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }

    private static boolean endsWord(byte character) {
        return isBlank(character) || character == ':' || character == '{' || character == '}' || character == '/';
    }

    int count() {
        return bounds.size() / 2;
    }

    /** Whether there is such a word, and it is this keyword in any case. */
    boolean is(int word, String keyword) {
        if (word >= count() || end(word) - start(word) != keyword.length()) {
            return false;
        }
        for (int i = 0; i < keyword.length(); i++) {
            if (Character.toLowerCase((char) line[start(word) + i]) != keyword.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Takes a letter off the end of a word, if it is there. */
    boolean dropSuffix(int word, char letter) {
        boolean has = word < count() && Character.toLowerCase((char) line[end(word) - 1]) == letter;
        if (has) {
            bounds.set(2 * word + 1, end(word) - 1);
        }
        return has;
    }

    /** A word's 64-bit FNV-1a hash, which stands for it in a table. */
    long hash(int word) {
        long hash = 0xCBF29CE484222325L;
        for (int at = start(word); at < end(word); at++) {
            hash = (hash ^ line[at]) * 0x100000001B3L;
        }
        return hash;
    }

    /** A number from 0 to 10^18. */
    double amount(int word, String what) {
        double value = number(word);
        if (!(value >= 0 && value <= 1e18)) {
            throw expected(word, what);
        }
        return value;
    }

    int integer(int word, String what) {
        double value = number(word);
        if (value != (int) value) {
            throw expected(word, what);
        }
        return (int) value;
    }

    RuntimeException expected(int word, String what) {
        return trace.error("expected " + what
                + (word < count() ? ", not \"" + Trace.shortened(text(word)) + "\"" : " before the line ends"));
    }

    /** NaN if it is none. Whole numbers, with a small negative exponent or none, are nearly all that a trace holds. */
    private double number(int word) {
        if (word >= count()) {
            return Double.NaN;
        }
        int at = start(word);
        long digits = 0;
        for (; at < end(word) && at - start(word) < 15 && line[at] >= '0' && line[at] <= '9'; at++) {
            digits = 10 * digits + line[at] - '0';
        }
        if (at > start(word) && at == end(word)) {
            return (double) digits;
        }
        if (at > start(word)
                && at + 3 == end(word)
                && isPair(at, 'e', '-')
                && line[at + 2] >= '0'
                && line[at + 2] <= '9') {
            return (double) digits / POWERS_OF_TEN[line[at + 2] - '0'];
        }
        try {
            return Double.parseDouble(text(word));
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private String text(int word) {
        return new String(line, start(word), end(word) - start(word), UTF_8);
    }

    private int start(int word) {
        return bounds.get(2 * word);
    }

    private int end(int word) {
        return bounds.get(2 * word + 1);
    }
}
