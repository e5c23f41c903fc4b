package dev.dryrack.openvx;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs graphs from JSON in which quotes are written as apostrophes. */
public final class Pipelines {
    static final String BOSTAN = "mppa2-bostan";
    static final String COOLIDGE = "mppa3-coolidge";

    private static final Catalogue CATALOGUE = new Catalogue(List.of(Manycore.TYPE));

    private Pipelines() {}

    static ObjectNode json(String fields) {
        return (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    }

    static Manycore chip(String name, String overrides) {
        return CATALOGUE.find(name).orElseThrow().with(json(overrides)).as(Manycore.TYPE, "/overrides");
    }

    static Outcome run(Manycore chip, JsonNode json, InputFiles files) {
        PipelineSpec spec = Binder.read(PipelineSpec.class, json, "/spec");
        new OpenVx().estimate(chip, spec, files);
        return new OpenVx().simulate(chip, spec, new Context(files, () -> false));
    }

    static Outcome run(Manycore chip, JsonNode spec, String plan) {
        return run(chip, Json.merge(spec, json(plan)), InputFiles.NONE);
    }

    public static Outcome run(JsonNode spec) {
        return run(chip(BOSTAN, ""), spec, "");
    }

    /** Each node is {@code "KERNEL IN,IN>OUT,OUT"}, and then any parameters. The last one's outputs are the graph's. */
    static ObjectNode graph(int width, int height, String... nodes) {
        ObjectNode spec = json("'inputs': [{'name': 'in', 'width': %s, 'height': %s}]".formatted(width, height));
        for (String node : nodes) {
            String[] parts = (node + " ").split("[ >]", 4);
            ObjectNode json = spec.withArrayProperty("nodes").addObject().put("kernel", parts[0]);
            json.set("inputs", Json.tree(parts[1].split(","))).set("outputs", Json.tree(parts[2].split(",")));
            json.set("params", json(parts[3]));
            spec.set("outputs", json.get("outputs"));
        }
        return spec;
    }

    static ObjectNode edges(int width, int height) {
        return graph(
                width,
                height,
                "gaussian_3x3 in>blur",
                "sobel_3x3 blur>gx,gy",
                "magnitude gx,gy>mag",
                "convertdepth mag>m8 'shift': 1",
                "threshold m8>edges 'value': 30");
    }

    static byte[] artifact(Outcome outcome, String name) {
        return outcome.artifacts().stream()
                .filter(artifact -> artifact.name().equals(name))
                .findFirst()
                .orElseThrow()
                .content()
                .get();
    }

    static int[] samples(Outcome outcome, String name) {
        byte[] bytes = artifact(outcome, name + ".raw");
        return IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xFF).toArray();
    }
}
