package dev.dryrack.opencl.ir;

import dev.dryrack.schema.InvalidInputException;

/** A place in a kernel's source, counted from 1. What a macro expands to is where the macro was used. */
public record SourcePosition(int line, int column) {
    public InvalidInputException error(String what) {
        return new InvalidInputException("/spec/source", this + ": " + what);
    }

    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}
