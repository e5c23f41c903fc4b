package dev.dryrack.cli;

import dev.dryrack.analysis.accuracy.Accuracy;
import dev.dryrack.analysis.accuracy.AccuracyPage;
import dev.dryrack.analysis.accuracy.MeasuredError;
import dev.dryrack.analysis.accuracy.Reference;
import dev.dryrack.analysis.accuracy.TrainingAccuracy;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.registry.Kinds;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "accuracy",
        description = "Simulate the reference measurements, and print each model's error as Markdown. Needs no server.")
final class AccuracyCommand extends Subcommand {
    @Option(names = "--errors", description = "Print the errors that a check's bands are made from, as JSON.")
    private boolean errors;

    @Option(names = "--training-errors", description = "Print the errors that training's answers are held to, as JSON.")
    private boolean trainingErrors;

    @Override
    public Integer call() {
        Kinds kinds = Kinds.standard();
        if (trainingErrors) {
            out().print(TrainingAccuracy.on(kinds.catalogue()).errorTable());
            return Exit.SUCCESS;
        }
        Accuracy accuracy = Accuracy.on(Reference.all(), kinds::require, kinds.catalogue());
        out().print(
                        errors
                                ? MeasuredError.table(accuracy)
                                : AccuracyPage.of(accuracy, TrainingAccuracy.on(kinds.catalogue()), kinds.catalogue()));
        return Exit.SUCCESS;
    }
}
