package dev.dryrack.cli;

import java.io.IOException;
import java.io.Writer;

/**
 * Keeps a terminal from obeying what logs, job files and other users wrote. Control characters other than line ends and
 * tabs are written as JSON would escape them, which leaves JSON meaning what it did.
 */
final class PlainWriter extends Writer {
    private final Writer out;

    PlainWriter(Writer out) {
        this.out = out;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        int from = offset;
        for (int i = offset; i < offset + length; i++) {
            if (Character.isISOControl(text[i]) && "\n\r\t".indexOf(text[i]) < 0) {
                out.write(text, from, i - from);
                out.write("\\u%04x".formatted((int) text[i]));
                from = i + 1;
            }
        }
        out.write(text, from, offset + length - from);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
