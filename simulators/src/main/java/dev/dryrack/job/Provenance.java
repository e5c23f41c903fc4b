package dev.dryrack.job;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Doc;
import java.util.Collection;
import java.util.List;
import java.util.Map;

@Doc("What made a result.")
public record Provenance(
        @Doc("Dryrack's version.") String version,

        @Doc("The same input gives the same result for as long as this stays the same.")
        String modelVersion,

        @Doc("Each machine, as NAME@VERSION.") List<String> machines,

        @Doc("For a measured job its device and driver, and for an imported one its tool and hosts.")
        Map<String, String> details) {

    /** Among the details: the hosts that ran it, with commas between them. */
    public static final String HOSTS = "hosts";

    /** From the jar's manifest, which unpackaged classes lack. */
    public static final String VERSION =
            requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), "development");

    /** That of a result simulated by this build. */
    public static Provenance current(Collection<String> machines) {
        return new Provenance(
                VERSION, Kinds.MODEL_VERSION, machines.stream().distinct().toList(), Map.of());
    }

    public String madeBy() {
        return "Made by Dryrack " + version + ", model version " + modelVersion + ".";
    }
}
