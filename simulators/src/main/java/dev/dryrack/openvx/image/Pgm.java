package dev.dryrack.openvx.image;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.schema.InvalidInputException;

/** Reads a Netpbm grey map, plain (P2) or raw (P5), which ImageIO does not know. */
final class Pgm {
    private final byte[] file;
    private final boolean plain;
    private final ImageType type;
    private final int white;
    private int position = 2;

    /** Reads the header only. */
    Pgm(byte[] file) {
        this.file = file;
        plain = file[1] == '2';
        type = new ImageType(U8, number("width"), number("height"));
        white = number("maximum value");
        if (white < 1 || white > 0xFFFF) {
            throw damaged("its maximum value is " + white + ", not 1 to 65535");
        }
        if (!plain) {
            long size = (long) type.pixels() * (white > 255 ? 2 : 1);
            // One character of white space ends the header, but Windows programs write two.
            position +=
                    file.length - position == size + 2 && file[position] == '\r' && file[position + 1] == '\n' ? 2 : 1;
            if (file.length - position < size) {
                throw damaged("it ends before its last pixel");
            }
        }
    }

    static boolean recognises(byte[] file) {
        return file.length > 2 && file[0] == 'P' && (file[1] == '2' || file[1] == '5');
    }

    ImageType type() {
        return type;
    }

    /** Scaled to 0..255. */
    int nextSample() {
        int value = plain ? number("next pixel") : file[position++] & 0xFF;
        if (!plain && white > 255) {
            value = (value << 8) | (file[position++] & 0xFF);
        }
        if (value > white) {
            throw damaged("a pixel of " + value + " is above its maximum value, " + white);
        }
        return (value * 255 + white / 2) / white;
    }

    private int number(String what) {
        for (boolean comment = false; position < file.length; position++) {
            byte next = file[position];
            comment = next == '#' || (comment && next != '\n' && next != '\r');
            if (!comment && !Character.isWhitespace(next)) {
                break;
            }
        }
        int start = position;
        long value = 0;
        while (position < file.length && file[position] >= '0' && file[position] <= '9') {
            value = Math.min(Integer.MAX_VALUE, 10 * value + file[position++] - '0');
        }
        if (position == start) {
            throw damaged("expected its " + what + " at byte " + start);
        }
        return (int) value;
    }

    private static InvalidInputException damaged(String why) {
        return new InvalidInputException("", "the PGM file cannot be read: " + why);
    }
}
