package dev.dryrack.cli;

import dev.dryrack.accuracy.Accuracy;
import dev.dryrack.accuracy.AccuracyPage;
import dev.dryrack.accuracy.Reference;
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
