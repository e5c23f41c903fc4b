package dev.dryrack.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On {@code ideal-cluster} a ping-pong takes two links of 0.5 us, and then 12,500 bytes a microsecond. */
class JobPlanTest {
    private static JobPlan plan(String more) {
        return JobPlan.of(Json.merge(Json.parse("""
                        {"kind": "mpi-collective", "machine": "ideal-cluster",
                         "spec": {"operation": "pingpong", "nodes": 2, "bytes": 12500, "fidelity": "flow"}}"""), Json.parse(more)));
    }

    private static Violation refusal(String more) {
        return catchThrowableOfType(
                        InvalidInputException.class, () -> plan(more).assess(WorkLimits.DEFAULT, InputFiles.NONE))
                .violations()
                .get(0);
    }

    @Test
    void sweptOverridesReachTheModel() {
        Result result = Result.of(
                plan("{\"sweep\": {\"overrides.network.link.bandwidth\": [\"100 Gb/s\", \"25 Gb/s\"]}}"),
                Context.PLAIN);

        assertThat(result.points().get(0).metrics().get("time")).isCloseTo(2, within(1e-9));
        assertThat(result.points().get(1).metrics().get("time")).isCloseTo(5, within(1e-9));
        assertThat(result.provenance().machines()).containsExactly("ideal-cluster@1");
    }

    @Test
    void requireListsThePointsThatMissIt() {
        Result result = Result.of(
                plan(
                        "{\"sweep\": {\"spec.bytes\": [0, 12500, 25000]}, \"require\": {\"time\": {\"max\": \"2500 ns\"}}}"),
                Context.PLAIN);

        assertThat(result.summary()).isEqualTo(Json.parse("{\"unmet\": [2]}"));
        assertThat(result.points().get(2).warnings()).contains("requirement not met: time is 3 us, above 2.5 us");
    }

    @Test
    void aCombinationThatCannotRunFailsOnlyItsOwnPoint() {
        JobPlan plan = plan(
                "{\"spec\": {\"algorithm\": \"rabenseifner\"}, \"sweep\": {\"spec.operation\": [\"allreduce\", \"alltoall\"]}}");

        assertThat(plan.assess(WorkLimits.DEFAULT, InputFiles.NONE).warnings())
                .singleElement()
                .asString()
                .startsWith("1 of 2 points");
        assertThat(plan.simulated().run(0, Context.PLAIN).point().error()).isNull();
        assertThat(plan.simulated().run(1, Context.PLAIN).point().error()).contains("pairwise");
        assertThat(plan.simulated().run(1, Context.PLAIN).point().metrics()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"sweep": {"spec.bytes": [8, "3 furlongs"]}}                        | /sweep/spec.bytes/1
            {"sweep": [{"spec.byts": [8]}]}                                     | /sweep/0/spec.byts/0
            {"sweep": {"machine": ["ideal-cluster", "ideal-clustr"]}}           | /sweep/machine/1
            {"sweep": {"overrides.netwrk.headerBytes": [8]}}                    | /sweep/overrides.netwrk.headerBytes
            {"spec": {"operation": "alltoall", "algorithm": "rabenseifner"}}    | /spec/algorithm
            {"machine": null}                                                   | /machine
            {"machine": "ideal-cluster@99"}                                     | /machine
            {"require": {"tim": {"max": "1 us"}}}                               | /require/tim
            {"require": {"time": {"max": 5}}}                                   | /require/time/max
            {"labels": {"a": "b\\u0007"}}                                       | /labels/a
            """)
    void aRefusalPointsAtWhatTheUserWrote(String more, String pointer) {
        assertThat(refusal(more).pointer()).isEqualTo(pointer);
    }

    @Test
    void workPastALimitIsRefusedFromItsEstimate() {
        assertThat(refusal(
                                "{\"spec\": {\"operation\": \"alltoall\", \"algorithm\": \"pairwise\", \"nodes\": 90011, \"placement\": \"random\", \"ranksPerNode\": 1, \"fidelity\": \"flow\"}}")
                        .detail())
                .contains("a point may have");
    }

    @Test
    void csvKeepsTextAsText() throws IOException {
        Point point = new Point(
                0,
                Json.object().put("machine", "=cmd()").put("spec.n", -1),
                Map.of("time", 1.5),
                "a, \"b\"",
                List.of(),
                null);
        StringWriter out = new StringWriter();

        CsvExport.write(
                out, Origin.SIMULATED, List.of("machine", "spec.n"), List.of(Metric.time("time", "")), List.of(point));

        assertThat(out.toString().lines())
                .containsExactly(
                        "index,machine,spec.n,time (us),source,bottleneck,warnings,error",
                        "0,'=cmd(),-1,1.5,simulated,\"a, \"\"b\"\"\",,");
    }
}
