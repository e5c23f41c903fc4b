package dev.dryrack.cli;

import dev.dryrack.analysis.accuracy.CatalogueFit;
import dev.dryrack.analysis.accuracy.Reference;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.registry.Kinds;
import picocli.CommandLine.Command;

@Command(
        name = "fit",
        description =
                "Fit the catalogue's NCCL values to the reference measurements, with each system left out in turn, and print them as JSON. Needs no server.")
final class FitCommand extends Subcommand {
    @Override
    public Integer call() {
        CatalogueFit fit =
                CatalogueFit.recorded().repeat(Reference.all(), Kinds.standard().catalogue());
        out().print(fit.toJson());
        return Exit.SUCCESS;
    }
}
