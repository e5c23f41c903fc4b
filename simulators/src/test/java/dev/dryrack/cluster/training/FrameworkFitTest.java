package dev.dryrack.cluster.training;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.analysis.accuracy.Reference;
import dev.dryrack.analysis.accuracy.TrainingAccuracy;
import dev.dryrack.cluster.hardware.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.node.ArrayNode;

/** Repeats the fit of each framework's costs to the published runs of the reference table, and prints it. */
@EnabledIfSystemProperty(named = "dryrack.fit", matches = "true")
class FrameworkFitTest {
    /** A published step, laid out once for all trials. */
    private record Published(
            String system, TrainingLayout layout, KernelModel gpu, ProcessGroups groups, double microseconds) {
        double error(Framework.Costs costs) {
            return Math.log(new TrainingStep(layout, gpu, groups, costs, Steps.NEVER_STOPPED)
                            .run(Steps.NEVER_STOPPED)
                            .time()
                    / microseconds);
        }

        /** The runs of one model on one system, as of a scaling series, are not independent. */
        List<Object> series() {
            return List.of(system, layout.spec().model());
        }
    }

    @ParameterizedTest
    @EnumSource(Framework.class)
    void theFrameworksHaveTheFittedCosts(Framework framework) {
        List<Published> runs = published(framework);
        Map<List<Object>, Long> lengths = runs.stream().collect(groupingBy(Published::series, Collectors.counting()));
        double[] weights = runs.stream()
                .mapToDouble(run -> 1 / Math.sqrt(lengths.get(run.series())))
                .toArray();
        Function<double[], Framework.Costs> costs = values -> costs(framework, values);

        Framework.Costs fitted =
                costs.apply(RobustFit.of(start(framework), values -> errors(runs, costs.apply(values)), weights));

        System.out.println(framework + ": " + fitted);
        assertThat(framework.costs)
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) <= 0.05 * b, Double.class)
                .isEqualTo(fitted);
    }

    private static double[] start(Framework framework) {
        Framework.Costs now = framework.costs;
        return switch (framework) {
            case MEGATRON -> new double[] {now.products(), now.launch(), now.routing()};
            case MEGATRON_2022 -> new double[] {now.products(), now.traffic(), now.launch()};
            case PYTORCH -> new double[] {now.traffic(), now.loss(), now.interference(), now.attentionTraffic()};
        };
    }

    /**
     * What a framework's runs do not bear on is taken from another's. What they cannot tell apart is held: left free, the
     * fit gives Megatron's elementwise kernels no time, and PyTorch quicker products than tuned ones.
     */
    private static Framework.Costs costs(Framework framework, double[] values) {
        Framework.Costs own = framework.costs;
        Framework.Costs megatron = Framework.MEGATRON.costs;
        return switch (framework) {
            case MEGATRON -> new Framework.Costs(values[0], 1, own.loss(), values[1], own.interference(), 0, values[2]);
            case MEGATRON_2022 ->
                new Framework.Costs(
                        values[0], values[1], own.loss(), values[2], own.interference(), 0, megatron.routing());
            case PYTORCH ->
                new Framework.Costs(
                        1, values[0], values[1], megatron.launch(), values[2], values[3], megatron.routing());
        };
    }

    private static double[] errors(List<Published> runs, Framework.Costs costs) {
        return runs.stream().mapToDouble(run -> run.error(costs)).toArray();
    }

    private static List<Published> published(Framework framework) {
        List<Published> runs = new ArrayList<>();
        for (Reference reference : TrainingAccuracy.references()) {
            Cluster cluster =
                    Steps.cluster(reference.machine(), reference.overrides().toString());
            for (Reference.Run run : reference.runs()) {
                for (ArrayNode value : run.values()) {
                    TrainingSpec spec = Steps.spec(
                            run.spec().deepCopy().set(run.along(), value.get(0)).toString());
                    if (spec.framework() == framework) {
                        TrainingLayout layout = TrainingLayout.given(spec);
                        runs.add(new Published(
                                reference.name(),
                                layout,
                                KernelModel.of(cluster, spec.precision()),
                                new ProcessGroups(cluster, spec, layout.degrees()),
                                value.get(1).asDouble()));
                    }
                }
            }
        }
        return runs;
    }
}
