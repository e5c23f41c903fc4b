package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.analysis.check.Verdict;
import dev.dryrack.analysis.logs.Hints;
import dev.dryrack.analysis.logs.LogImport;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.CheckReport;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.Assessment;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Provenance;
import dev.dryrack.job.Result;
import dev.dryrack.job.WorkLimits;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description =
                "Say whether a benchmark's output is what a machine should give, and if not, why. Needs no server.")
final class CheckCommand extends Subcommand {
    @Mixin
    private LogOptions log = new LogOptions();

    @Parameters(
            index = "1..*",
            paramLabel = "MORE",
            description = "Further logs, such as the same test on other nodes.")
    private List<Path> more = new ArrayList<>();

    @Option(
            names = "--machine",
            required = true,
            paramLabel = "NAME",
            description = "A catalogue machine, or a .json file that describes one.")
    private String machine = "";

    @Option(names = "--overrides", paramLabel = "JSON", description = "A merge patch on the machine.")
    private String overrides = "{}";

    @Option(names = "--points", description = "Also print every point beside the model's.")
    private boolean points;

    @Option(names = "--format", paramLabel = "FORMAT", description = ListFormat.HELP)
    private ListFormat format = ListFormat.TABLE;

    @Override
    public Integer call() {
        Kinds kinds = Kinds.standard();
        var store = new LocalStore(kinds.catalogue());
        ObjectNode request = Json.object()
                .put("kind", "check")
                .put("machine", machine(store))
                .set("overrides", overrides());
        List<Measurements> tables = new ArrayList<>();
        Stream.concat(Stream.of(log.file()), more.stream()).forEach(file -> tables.addAll(read(file, kinds)));
        request.putObject("spec")
                .set("jobs", Json.tree(tables.stream().map(Measurements::id).toList()));
        var plan =
                (AnalysisPlan<?>) JobPlan.of(JobRequest.fromJson(request), kinds, store, WorkLimits.DEFAULT.points());
        Assessment assessment = plan.assess();
        AnalysisPlan.Report report = plan.run(tables, Context.PLAIN);
        switch (format) {
            case TABLE ->
                new CheckReport(report, out()).print(request.path("machine").asString(), points);
            case JSON -> out().println(Json.tree(result(report, assessment)).toPrettyString());
        }
        String verdict = report.summary().path("verdict").asString();
        // A script that guards a machine must not take "could not tell" for a pass.
        if (verdict.equals(Verdict.NOT_MODELLED.toString())) {
            return Exit.ERROR;
        }
        return verdict.equals(Verdict.SLOWER.toString()) ? Exit.BAD_VERDICT : Exit.SUCCESS;
    }

    private String machine(LocalStore store) {
        return machine.toLowerCase(Locale.ROOT).endsWith(".json")
                ? JobFile.withJson(Path.of(machine), store::saveMachine)
                : machine;
    }

    private JsonNode overrides() {
        try {
            return Json.parse(overrides);
        } catch (InvalidInputException e) {
            throw new CommandFailure("--overrides: " + e.getMessage(), e);
        }
    }

    /** Each table is known by its file and line. */
    private List<Measurements> read(Path file, Kinds kinds) {
        Hints hints = log.hints();
        try {
            LogImport imported = LogImport.read(new String(LogOptions.bytes(file), UTF_8), hints, kinds);
            imported.warnings().forEach(warning -> err().println("Warning: " + file + ": " + warning));
            return imported.jobs().stream()
                    .map(job -> {
                        Measurements table =
                                job.measurements(file + ":" + job.provenance().get("line"));
                        return new Measurements(
                                table.id(),
                                table.name() + " (" + table.id() + ")",
                                table.kind(),
                                table.metrics(),
                                table.samples());
                    })
                    .toList();
        } catch (InvalidInputException e) {
            throw new CommandFailure(file + ": " + e.getMessage(), e);
        }
    }

    /** As a server gives it. */
    private static Result result(AnalysisPlan.Report report, Assessment assessment) {
        Map<String, Metric> metrics = new LinkedHashMap<>();
        report.points().forEach(point -> point.metrics().forEach(metric -> metrics.putIfAbsent(metric.name(), metric)));
        return new Result(
                Origin.SIMULATED,
                metrics,
                report.points().stream().map(Evaluation::point).toList(),
                null,
                report.summary(),
                Provenance.current(assessment.machines().values()));
    }
}
