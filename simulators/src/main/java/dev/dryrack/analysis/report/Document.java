package dev.dryrack.analysis.report;

import dev.dryrack.schema.Names;
import java.util.List;

/** A report. Its strings are plain text, whoever wrote them, and no writer takes any of them as markup. */
public record Document(String title, List<Block> blocks) {
    public sealed interface Block permits Heading, Paragraph, Code, Table, Chart, Bars {}

    /** A colour that repeats what the words say. */
    public enum Tone {
        PLAIN,
        GOOD,
        BAD,
        DOUBT;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    /** @param level 1 for a section, and 2 for a part of one */
    public record Heading(int level, String text) implements Block {}

    public record Paragraph(String text, Tone tone) implements Block {
        public Paragraph(String text) {
            this(text, Tone.PLAIN);
        }
    }

    /** A command, or lines of a log. */
    public record Code(String text) implements Block {}

    public record Table(List<String> columns, List<Row> rows) implements Block {}

    public record Row(List<String> cells, Tone tone) {
        public static Row of(String... cells) {
            return new Row(List.of(cells), Tone.PLAIN);
        }
    }
}
