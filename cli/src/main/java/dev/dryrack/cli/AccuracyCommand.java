package dev.dryrack.cli;

import dev.dryrack.analysis.accuracy.Accuracy;
import dev.dryrack.analysis.accuracy.AccuracyPage;
import dev.dryrack.analysis.accuracy.Reference;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.registry.Kinds;
import picocli.CommandLine.Command;

@Command(
        name = "accuracy",
        description = "Simulate the reference measurements, and print each model's error as Markdown. Needs no server.")
final class AccuracyCommand extends Subcommand {
    @Override
    public Integer call() {
        Kinds kinds = Kinds.standard();
        out().print(AccuracyPage.of(
                Accuracy.on(Reference.all(), kinds::require, kinds.catalogue()), kinds.catalogue()));
        return Exit.SUCCESS;
    }
}
