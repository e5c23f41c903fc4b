package dev.dryrack.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.schema.InvalidInputException;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Turns a file's bytes into text. */
public final class Text {
    private Text() {}

    /** UTF-8, or what a byte-order mark says. */
    public static String decode(byte[] bytes) {
        try (var reader =
                XmlStreamReader.builder().setByteArray(bytes).setCharset(UTF_8).get()) {
            return IOUtils.toString(reader);
        } catch (IOException e) {
            throw new InvalidInputException("", "this is not text: " + e.getMessage());
        }
    }
}
