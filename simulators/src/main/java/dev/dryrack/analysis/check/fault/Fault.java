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

    /**
     * @param id what programs know it by
     * @param share of the slow runs that it could bear on, about how many it is the cause of. These are assumed.
     * @param vagueness how far its real cost strays from the simulated one, as a share of that cost's logarithm
     * @param command what confirms it or rules it out
     */
    record Traits(String id, double share, double vagueness, String command) {}

    /** Settles several faults at once, since Dryrack reads the lines that it adds. */
    String WITH_DEBUG_LINES =
            "export NCCL_DEBUG=INFO NCCL_DEBUG_SUBSYS=INIT,NET,GRAPH UCX_LOG_LEVEL=info  # then run and check again";

    Traits traits();

    String name();

    /** How to confirm it and how to mend it. */
    String remedy();

    /** The severities worth simulating, the commonest first; none if it cannot bear on this run. */
    default List<Form> forms(Symptoms symptoms) {
        return List.of();
    }

    /** For the ways in which it acts that no form simulates: a density, from {@link Symptoms#likelihoodIfUsually}. */
    default double likelihoodBesides(Symptoms symptoms) {
        return 0;
    }

    /** How many times commoner than its {@link Traits#share} it is in this kind of run. */
    default double commonnessIn(Symptoms symptoms) {
        return 1;
    }

    default Clue clue(Symptoms symptoms) {
        return Clue.NONE;
    }
}
