package dev.dryrack.analysis.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class CatalogueFitTest {
    private static final Catalogue CATALOGUE = Kinds.standard().catalogue();

    @Test
    void theCatalogueHasTheValuesThatTheFitGave() {
        CatalogueFit fit = CatalogueFit.recorded();

        assertThat(fit.values()).containsOnlyKeys(fit.generations().keySet());
        fit.values().forEach((name, values) -> {
            Machine machine = CATALOGUE.require(name, "");
            assertThat(machine.with(values).as(Cluster.TYPE, "")).isEqualTo(machine.as(Cluster.TYPE, ""));
        });
    }

    @Test
    void theFitFindsAPlantedStartAndHop() {
        // An allreduce on a ring of n GPUs takes 2 (n - 1) hops.
        List<Reference.Run> runs = IntStream.rangeClosed(2, 8)
                .mapToObj(gpus -> new Reference.Run(
                        Jobs.json(
                                "'library': 'nccl', 'operation': 'allreduce', 'algorithm': 'ring', 'protocol': 'll', 'nodes': 1, 'ranksPerNode': "
                                        + gpus),
                        "time",
                        "totalBytes",
                        List.of(Json.MAPPER.createArrayNode().add(8).add(10 + 2 * (gpus - 1) * 0.6))))
                .toList();
        Reference planted = new Reference("planted", "", "", true, "mpi-collective", "hgx-h100", Json.object(), runs);

        ObjectNode values = new NcclFit(CATALOGUE, Map.of("hgx-h100", List.of("hgx-h100")))
                .to(List.of(planted))
                .get("hgx-h100");

        var ll = CATALOGUE
                .require("hgx-h100", "")
                .with(values)
                .as(Cluster.TYPE, "")
                .nccl()
                .ll();
        assertThat(ll.start().microseconds()).isCloseTo(10, withinPercentage(3));
        assertThat(ll.nvlinkHop().microseconds()).isCloseTo(0.6, withinPercentage(5));
    }
}
