package dev.dryrack.cli;

import dev.dryrack.analysis.accuracy.Accuracy;
import dev.dryrack.analysis.calibration.ClusterStudy;
import dev.dryrack.analysis.calibration.MeasuredCluster;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.Table;
import dev.dryrack.registry.Kinds;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "clusters",
        description =
                "Hold the model of CPU clusters against real ones, or fit generic-cluster to them. Needs no server.")
final class ClustersCommand extends Subcommand {
    enum Question {
        DESCRIBED,
        CALIBRATED,
        FIT
    }

    @Parameters(
            index = "0",
            paramLabel = "WHAT",
            description =
                    "described: from a description alone. calibrated: larger runs from smaller. fit: print the fitted values.")
    private Question question = Question.DESCRIBED;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CLUSTERS.json",
            description = "Their timings. Default: those that Dryrack ships.")
    private @Nullable Path file;

    @Override
    public Integer call() {
        List<MeasuredCluster> clusters = (file == null
                        ? MeasuredCluster.shipped()
                        : JobFile.withJson(file, MeasuredCluster::read))
                .stream()
                        .filter(cluster -> question == Question.CALIBRATED
                                ? !cluster.unseen().isEmpty()
                                : cluster.description() != null)
                        .toList();
        if (clusters.isEmpty()) {
            throw new CommandFailure(
                    "No cluster has " + (question == Question.CALIBRATED ? "unseen runs" : "a description"));
        }
        var study = new ClusterStudy(Kinds.standard().catalogue().require("generic-cluster", ""));
        switch (question) {
            case DESCRIBED -> print(clusters.stream().map(study::described).toList());
            case CALIBRATED -> print(clusters.stream().map(study::calibrated).toList());
            case FIT -> out().println(study.fit(clusters).toPrettyString());
        }
        return Exit.SUCCESS;
    }

    private void print(List<ClusterStudy.Score> scores) {
        List<String> headings =
                List.of("cluster", "points", "median %", "90th percentile %", "inside the band %", "its width");
        int columns = question == Question.CALIBRATED ? headings.size() : 4;
        var table = new Table(headings.subList(0, columns));
        Stream.concat(scores.stream(), Stream.of(ClusterStudy.Score.ofAll(scores)))
                .map(score -> List.of(
                        score.name(),
                        Integer.toString(score.errors().size()),
                        percent(percentile(score.errors(), 50)),
                        percent(percentile(score.errors(), 90)),
                        percent((double) score.inside() / score.errors().size()),
                        String.format(Locale.ROOT, "%.2f", percentile(score.widths(), 50))))
                .forEach(row -> table.add(row.subList(0, columns)));
        table.print(out());
    }

    private static double percentile(List<Double> values, int percent) {
        return Accuracy.percentile(values.stream().mapToDouble(value -> value).toArray(), percent);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f", 100 * share);
    }
}
