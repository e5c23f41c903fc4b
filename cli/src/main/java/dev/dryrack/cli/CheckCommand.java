package dev.dryrack.cli;

import dev.dryrack.analysis.acceptance.AcceptanceReport;
import dev.dryrack.analysis.acceptance.JUnitReport;
import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.analysis.report.Html;
import dev.dryrack.analysis.report.Markdown;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.CheckReport;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Provenance;
import dev.dryrack.job.Result;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description =
                "Say whether a benchmark's output is what a machine should give, and if not, why. Needs no server.")
final class CheckCommand extends Subcommand {
    enum Format {
        TABLE,
        JSON,
        HTML,
        MARKDOWN,
        JUNIT
    }

    @Mixin
    private LogOptions log = new LogOptions();

    @Parameters(
            index = "1..*",
            paramLabel = "MORE",
            description = "Further logs, such as the same test on other nodes. Any of them may be a folder.")
    private List<Path> more = new ArrayList<>();

    @Option(
            names = "--machine",
            paramLabel = "NAME",
            description =
                    "A catalogue machine, or a .json file that describes one. By default the one that the logs show.")
    private @Nullable String machine;

    @Option(names = "--overrides", paramLabel = "JSON", description = "A merge patch on the machine.")
    private String overrides = "{}";

    @Option(names = "--points", description = "Also print every point beside the model's.")
    private boolean points;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json, html, markdown or junit.")
    private Format format = Format.TABLE;

    @Option(
            names = "--hosts",
            paramLabel = "LIST",
            description = "Hosts that must each be in some log, such as 'gpu[001-064]'.")
    private @Nullable String hosts;

    @Option(
            names = "--tolerance",
            paramLabel = "FRACTION",
            description = "How much slower than the model a run may be, such as 0.05. It replaces the model's band.")
    private @Nullable Double tolerance;

    @Override
    public Integer call() throws IOException {
        var store = new LocalStore();
        String against = machine == null ? null : store.machine(machine);
        var logs = new LogFiles(log.hints(), Kinds.standard(), err());
        Stream.concat(Stream.of(log.file()), more.stream()).forEach(logs::read);
        List<Measurements> tables = logs.tables();
        ObjectNode spec = Json.object()
                .put("hosts", hosts)
                .put("tolerance", tolerance)
                .set("jobs", Json.tree(tables.stream().map(Measurements::id).toList()));
        AnalysisPlan.Report report =
                store.analysis("check", against, overrides, spec).run(tables, Context.PLAIN);
        CheckSummary summary = Binder.read(CheckSummary.class, report.summary(), "");
        Result result = result(report, summary);
        switch (format) {
            case TABLE -> new CheckReport(summary, report.points(), out()).print(points);
            case JSON -> out().println(Json.tree(result).toPrettyString());
            case HTML -> Html.write(AcceptanceReport.of(summary, result.points(), result.provenance()), out());
            case MARKDOWN -> Markdown.write(AcceptanceReport.of(summary, result.points(), result.provenance()), out());
            case JUNIT -> JUnitReport.write(summary, out());
        }
        return exitCode(summary);
    }

    static int exitCode(CheckSummary summary) {
        return switch (summary.verdict()) {
            case FAILED, SLOWER -> Exit.BAD_VERDICT;
            // A script that guards a machine must not take "could not tell" for a pass.
            case NOT_MODELLED -> Exit.ERROR;
            case FASTER, AS_EXPECTED -> Exit.SUCCESS;
        };
    }

    /** As a server gives it. */
    private static Result result(AnalysisPlan.Report report, CheckSummary summary) {
        Map<String, Metric> metrics = new LinkedHashMap<>();
        report.points().forEach(point -> point.metrics().forEach(metric -> metrics.putIfAbsent(metric.name(), metric)));
        return new Result(
                Origin.SIMULATED,
                metrics,
                report.points().stream().map(Evaluation::point).toList(),
                null,
                report.summary(),
                Provenance.current(summary.jobs().stream()
                        .flatMap(job -> Stream.ofNullable(job.machine()))
                        .toList()));
    }
}
