package dev.dryrack.kind;

import java.util.function.Supplier;

/**
 * A file that explains a point. Its content is made only when it is wanted.
 *
 * @param name a file name, whose extension gives its media type
 * @param kept whether a small job stores it with the point; otherwise the point is run again when someone asks for it
 */
public record Artifact(String name, boolean kept, Supplier<byte[]> content) {
    /** A result in its own right, such as an output picture or a kernel's source. */
    public static Artifact kept(String name, Supplier<byte[]> content) {
        return new Artifact(name, true, content);
    }

    /** Something costly that few people open, such as a trace. */
    public static Artifact onDemand(String name, Supplier<byte[]> content) {
        return new Artifact(name, false, content);
    }
}
