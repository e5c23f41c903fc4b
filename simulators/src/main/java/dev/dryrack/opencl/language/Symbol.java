package dev.dryrack.opencl.language;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a name in the source stands for. */
sealed interface Symbol {
    record TypeName(ClType type, ClType.Qualifiers qualifiers) implements Symbol {}

    record Enumerator(long value) implements Symbol {}

    final class Variable implements Symbol {
        final Lexeme name;
        final ClType.Qualifiers qualifiers;
        ClType type;

        /** Whether the source takes its address anywhere, so that a pointer may change it. */
        boolean addressed;

        /** The value of a constant integer, which may then size an array. */
        @Nullable
        Long constant;

        Variable(Lexeme name, ClType type, ClType.Qualifiers qualifiers) {
            this.name = name;
            this.type = type;
            this.qualifiers = qualifiers;
        }

        boolean aggregate() {
            return type instanceof ClType.Array || type instanceof ClType.Struct;
        }
    }

    final class Routine implements Symbol {
        final Lexeme name;
        final ClType result;
        List<Variable> parameters = List.of();

        /** Null while it is only declared. */
        @Nullable
        Stmt body;

        /** About how many tokens it is, with its loops and calls counted out. */
        long weight;

        Routine(Lexeme name, ClType result) {
            this.name = name;
            this.result = result;
        }
    }
}
