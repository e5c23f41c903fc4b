package dev.dryrack.cli;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.job.Result;
import dev.dryrack.job.SimulatedPlan;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Simulate one job here, with no server and no database.")
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "JOB.json", description = "The job.")
    private Path file = Path.of("");

    @Option(names = "--format", paramLabel = "FORMAT", description = ResultFormat.HELP)
    private ResultFormat format = ResultFormat.TABLE;

    @Option(
            names = "--artifacts",
            paramLabel = "DIR",
            description = "Also write each point's artifacts, such as DIR/0/trace.json.")
    private @Nullable Path artifacts;

    @Override
    public Integer call() throws IOException {
        var store = new LocalStore();
        SimulatedPlan plan = store.simulation(file);
        var context = new Context(store, () -> false);
        Result result = Result.of(plan, context);
        if (result.points().stream().allMatch(point -> point.error() != null)) {
            throw new CommandFailure(
                    "No point could run: " + result.points().get(0).error());
        }
        LocalResult.print(plan, result, context, format, out());
        if (artifacts != null) {
            writeArtifacts(plan, context, artifacts);
        }
        return UnmetRequirements.of(Json.tree(result), err());
    }

    /** Runs each point again, since holding every point's traces and pictures could take all the memory. */
    private static void writeArtifacts(SimulatedPlan plan, Context context, Path root) {
        try {
            for (int index = 0; index < plan.sweep().size(); index++) {
                for (Artifact artifact : plan.run(index, context).artifacts()) {
                    Path folder = Files.createDirectories(root.resolve(String.valueOf(index)));
                    Path name = Path.of(artifact.name()).getFileName();
                    Files.write(folder.resolve(name), artifact.content().get());
                }
            }
        } catch (IOException e) {
            throw new CommandFailure("Cannot write artifacts to " + e.getMessage(), e);
        }
    }
}
