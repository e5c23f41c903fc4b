package dev.dryrack.cli;

import dev.dryrack.schema.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A command that was run in the test's JVM, with no variables but those given. */
record Invocation(int exit, String out, String err) {
    static Invocation of(Object... arguments) {
        return with(Map.of(), arguments);
    }

    static Invocation with(Map<String, String> environment, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
        int exit = Dryrack.execute(environment, new PrintWriter(out), new PrintWriter(err), words);
        return new Invocation(exit, out.toString(), err.toString());
    }

    JsonNode json() {
        if (out.isEmpty()) {
            throw new AssertionError("Nothing was printed: " + err);
        }
        return Json.parse(out);
    }
}
