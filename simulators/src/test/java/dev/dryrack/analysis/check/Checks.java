package dev.dryrack.analysis.check;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Builds measurements and checks them. In JSON, quotes are written as apostrophes. */
final class Checks {
    private Checks() {}

    static ObjectNode json(String fields) {
        return (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    }

    static Measurements.Sample sample(String fixed, String swept, String metric, double value) {
        ObjectNode params = Json.object();
        json(swept).forEachEntry((field, node) -> params.set("spec." + field, node));
        return new Measurements.Sample(params, json(fixed + "," + swept), Map.of(metric, value), List.of());
    }

    static Measurements job(String id, String kind, List<Measurements.Sample> samples) {
        return new Measurements(id, id, kind, Map.of(), samples);
    }

    static Findings check(String machine, String overrides, Measurements... jobs) {
        Kinds kinds = Kinds.standard();
        var spec = new CheckSpec(Stream.of(jobs).map(Measurements::id).toList(), null, null);
        return ((Check) kinds.require("check"))
                .analyse(
                        kinds.catalogue().require(machine, "").with(json(overrides)),
                        spec,
                        List.of(jobs),
                        Context.PLAIN);
    }

    static String verdict(Findings findings) {
        return Json.tree(findings.summary()).get("verdict").asString();
    }

    static String text(Findings findings, String pointer) {
        return Json.tree(findings.summary()).at(pointer).asString();
    }
}
