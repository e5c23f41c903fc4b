package dev.dryrack.analysis.check.fault;

import dev.dryrack.schema.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** A known fault. A new one is a class, and a line in {@link Faults}. */
public interface Fault {
    /**
     * One severity of a fault.
     *
     * @param description completes "With ..."
     */
    record Form(String description, ObjectNode overrides) {
        /** A form that sets one value, at a path such as {@code server.acs}. */
        static Form setting(String description, String path, Object value) {
            return new Form(description, Json.object()).and(path, value);
        }

        Form and(String path, Object value) {
            ObjectNode all = overrides.deepCopy();
            int dot = path.lastIndexOf('.');
            ObjectNode parent =
                    dot < 0 ? all : all.withObject("/" + path.substring(0, dot).replace('.', '/'));
            parent.set(path.substring(dot + 1), Json.tree(value));
            return new Form(description, all);
        }
    }

    String name();

    /** How to confirm it and how to mend it. */
    String remedy();

    /** The severities worth simulating, the commonest first; none if it cannot bear on this run. */
    List<Form> forms(Symptoms symptoms);
}
