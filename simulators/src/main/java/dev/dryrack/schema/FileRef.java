package dev.dryrack.schema;

/** Names an input file: an uploaded file's id or, in a job file, a path. The field that holds it is called {@code file}. */
public record FileRef(String id) {
    @Override
    public String toString() {
        return id;
    }
}
