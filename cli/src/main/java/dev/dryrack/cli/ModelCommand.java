package dev.dryrack.cli;

import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cluster.training.ModelConversion;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "model",
        description = "Print a Hugging Face config.json as the model of a training job. Needs no server.")
final class ModelCommand extends Subcommand {
    @Parameters(paramLabel = "CONFIG.json", description = "The model's configuration.")
    private Path file = Path.of("");

    @Override
    public Integer call() {
        ModelConversion conversion = JobFile.withJson(file, ModelConversion::of);
        conversion.warnings().forEach(warning -> err().println("Warning: " + warning));
        out().println(conversion.model().toPrettyString());
        return Exit.SUCCESS;
    }
}
