package dev.dryrack.kind;

import dev.dryrack.schema.FileRef;
import java.util.Optional;

/** The files that a job refers to. */
@FunctionalInterface
public interface InputFiles {
    InputFiles NONE = file -> Optional.empty();

    /** The file's bytes, which the caller must not change, or nothing if there is no such file. */
    Optional<byte[]> read(FileRef file);
}
