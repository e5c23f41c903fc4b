package dev.dryrack.analysis.sensitivity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.job.JobPlan;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class SensitivityTest {
    private static SensitivitySummary of(String request) {
        Inquiry.Subject subject = JobPlan.of(Json.parse(request)).simulated().subject(0);
        return (SensitivitySummary) new Sensitivity()
                .inquire(new SensitivitySpec("", 0), subject, Kinds.standard().catalogue(), Context.PLAIN)
                .summary();
    }

    /** A step is 1 us of latency and 3 us of bytes. */
    @Test
    void elasticitiesAreTheSharesOfARingsTime() {
        List<SensitivitySummary.Effect> effects = of("""
                {"kind": "mpi-collective", "machine": "ideal-cluster",
                 "spec": {"operation": "allreduce", "algorithm": "ring", "nodes": 8, "bytes": 300000}}""").parameters();

        assertThat(effects)
                .extracting(SensitivitySummary.Effect::parameter)
                .containsExactly("/network/link/bandwidth", "/network/link/latency");
        assertThat(effects.get(0).elasticity()).isCloseTo(-0.75, within(1e-3));
        assertThat(effects.get(1).elasticity()).isCloseTo(0.25, within(1e-3));
    }

    @Test
    void aSearchedLayoutIsKeptAsIfItHadBeenGiven() {
        String request = """
                {"kind": "training", "machine": "hgx-h100", "spec": {"gpus": 1, "sequence": 512, "globalBatch": 1,
                 "model": {"layers": 1, "hidden": 512, "heads": 4, "vocabulary": 1000}, "layout": "%s"}}""";

        assertThat(of(request.formatted("best")).parameters())
                .isNotEmpty()
                .isEqualTo(of(request.formatted("given")).parameters());
    }

    /** The receiver takes 3.4 + 0.6 us for each packet of a long copy. */
    @Test
    void assumedValuesAreMarkedAndAnOverriddenOneIsNot() {
        SensitivitySummary summary = of("""
                {"kind": "gpu-p2p", "machine": "apenet-fermi", "overrides": {"server": {"card": {"receiver": {"windowSwitch": "0.6 us"}}}},
                 "spec": {"source": "node0/gpu0", "destination": "node1/gpu0", "path": "peer", "bytes": "64 MiB"}}""");

        assertThat(summary.parameters())
                .anySatisfy(effect -> assertThat(List.<Object>of(
                                effect.parameter(), effect.known(), Math.round(100 * effect.elasticity())))
                        .containsExactly("/server/card/receiver/perPacket", "assumed", 85L))
                .anySatisfy(effect -> assertThat(List.<Object>of(
                                effect.parameter(), effect.known(), Math.round(100 * effect.elasticity())))
                        .containsExactly("/server/card/receiver/windowSwitch", "given", 15L));
    }
}
