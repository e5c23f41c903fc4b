package dev.dryrack.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.job.JobPlan;
import dev.dryrack.kind.Context;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class IdleOverridesTest {
    private static final String ON_NVLINK = "'library': 'nccl', 'operation': 'allgather', 'nodes': 1, 'bytes': '1 GiB'";
    private static final String ON_ONE_LEAF = "'operation': 'allreduce', 'nodes': 8, 'bytes': '1 MiB'";

    private static List<String> warnings(String machine, String overrides, String spec) {
        ObjectNode request = Jobs.json("'kind': 'mpi-collective', 'machine': '%s', 'overrides': {%s}, 'spec': {%s}"
                .formatted(machine, overrides, spec));
        return JobPlan.of(request).simulated().run(0, Context.PLAIN).point().warnings().stream()
                .filter(warning -> warning.contains("no effect"))
                .toList();
    }

    @Test
    void onlyThoseThatChangedNothingAreNamed() {
        assertThat(warnings(
                        "hgx-h100",
                        "'server': {'acs': true, 'nvlink': {'switchLinks': 9}, 'pcie': {'lanes': 8}}",
                        ON_NVLINK))
                .singleElement()
                .asString()
                .contains("overrides.server.acs", "overrides.server.pcie.lanes")
                .doesNotContain("switchLinks");
        assertThat(warnings(
                        "generic-cluster", "'network': {'headerBytes': 128, 'topology': {'spines': 1}}", ON_ONE_LEAF))
                .containsExactly("overrides.network.topology.spines had no effect");
    }

    @Test
    void aPartThatIsTakenAwayIsAnOverrideToo() {
        assertThat(warnings("hgx-h100", "'mpi': null", ON_NVLINK)).containsExactly("overrides.mpi had no effect");
    }

    @Test
    void theMachinesOwnValueInOtherUnitsIsNoOverride() {
        assertThat(warnings(
                        "hgx-h100", "'network': {'link': {'bandwidth': '50 GB/s'}, 'routing': 'static'}", ON_NVLINK))
                .isEmpty();
    }
}
