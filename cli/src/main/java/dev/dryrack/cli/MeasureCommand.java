package dev.dryrack.cli;

import static java.util.Objects.requireNonNull;

import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.CalibrationReport;
import dev.dryrack.cli.print.CheckReport;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.units.ByteSize;
import dev.dryrack.worker.cluster.MpiBenchmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "measure",
        description = "Run MPI benchmarks on real nodes, calibrate a machine to them, and check them. Needs no server.")
final class MeasureCommand extends Subcommand {
    @Option(
            names = "--name",
            paramLabel = "NAME",
            required = true,
            description = "Of the calibrated machine, which is written to NAME.json.")
    private String name = "";

    @Option(
            names = "--nodes",
            paramLabel = "N",
            split = ",",
            required = true,
            description = "The scales to measure, such as 1,2,4,8.")
    private List<Integer> nodes = new ArrayList<>();

    @Option(names = "--ranks-per-node", paramLabel = "N", description = "Default: 1.")
    private int ranksPerNode = 1;

    @Option(
            names = "--operations",
            paramLabel = "NAME",
            split = ",",
            defaultValue = "allreduce,bcast,allgather,alltoall",
            description = "Default: allreduce, bcast, allgather and alltoall.")
    private List<String> operations = new ArrayList<>();

    @Option(names = "--max-bytes", paramLabel = "SIZE", description = "The largest message. Default: 1 MiB.")
    private String maxBytes = "1 MiB";

    @Option(
            names = "--machine",
            paramLabel = "NAME",
            description = "What the cluster should be: a catalogue machine, or a .json file. Default: generic-cluster.")
    private String machine = "generic-cluster";

    @Option(names = "--overrides", paramLabel = "JSON", description = "A merge patch on that machine.")
    private String overrides = "{}";

    @Option(names = "--out", paramLabel = "FOLDER", description = "Where to write NAME.json. Default: here.")
    private Path folder = Path.of("");

    @Mixin
    private MpiOptions mpi = new MpiOptions();

    @Override
    public Integer call() throws IOException {
        // Whatever can be refused is refused before the nodes are spent.
        Survey survey = survey();
        Catalogue catalogue = Kinds.standard().catalogue();
        catalogue.requireOwnName("--name", name, catalogue);
        Path file = folder.resolve(name + ".json");
        if (Files.exists(file) || !Files.isWritable(folder.toAbsolutePath())) {
            throw new CommandFailure(file + " exists already, or cannot be written; choose another --name or --out");
        }
        var store = new LocalStore();
        String base = store.machine(machine);
        ObjectNode spec = Json.object().set("jobs", Json.array().add("measured"));
        AnalysisPlan<?> calibration =
                store.analysis("calibration", base, overrides, spec.deepCopy().put("name", name));
        AnalysisPlan<?> check = store.analysis("check", base, overrides, spec);

        List<Measurements> runs;
        try (MpiBenchmark benchmark = MpiBenchmark.build(mpi.settings())) {
            runs = survey.run(benchmark, err());
        }
        if (runs.stream().allMatch(run -> run.samples().isEmpty())) {
            throw new CommandFailure("Nothing could be measured: " + runs.get(0).failure());
        }

        AnalysisPlan.Report fitted = calibration.run(runs, Context.PLAIN);
        Files.writeString(file, requireNonNull(fitted.machine()).toJson().toPrettyString() + "\n");
        CalibrationReport.print(fitted.summary().put("machine", file.toString()), out());
        out().println();

        AnalysisPlan.Report checked = check.run(runs, Context.PLAIN);
        CheckSummary summary = Binder.read(CheckSummary.class, checked.summary(), "");
        new CheckReport(summary, checked.points(), out()).print(false);
        return fitted.summary().path("failed").asBoolean(false) ? Exit.BAD_VERDICT : CheckCommand.exitCode(summary);
    }

    private Survey survey() {
        if (mpi.settings().launcher().isBlank()) {
            throw new CommandFailure(
                    "Give --mpi-launcher or set DRYRACK_MPI_LAUNCHER: mpirun or srun, with its options");
        }
        if (ranksPerNode < 1
                || nodes.stream().anyMatch(count -> count < 1)
                || nodes.stream().allMatch(count -> count == 1 && ranksPerNode == 1)) {
            throw new CommandFailure("--nodes and --ranks-per-node must be 1 or more, and come to at least two ranks");
        }
        long largest = largest();
        return new Survey(
                nodes,
                ranksPerNode,
                operations.stream().map(MeasureCommand::operation).toList(),
                largest);
    }

    private long largest() {
        try {
            return Math.max(Float.BYTES, ByteSize.parse(maxBytes).bytes());
        } catch (IllegalArgumentException e) {
            throw new CommandFailure("--max-bytes: " + e.getMessage(), e);
        }
    }

    private static Operation operation(String name) {
        List<String> known =
                Arrays.stream(Operation.values()).map(Operation::toString).toList();
        int index = known.indexOf(name.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new CommandFailure("--operations: " + Names.unknown("operation", name, known));
        }
        return Operation.values()[index];
    }
}
