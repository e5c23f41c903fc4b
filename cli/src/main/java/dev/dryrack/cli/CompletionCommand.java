package dev.dryrack.cli;

import dev.dryrack.cli.failure.Exit;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description =
                "Print a script for bash or zsh that completes commands and options: source <(dryrack completion)")
final class CompletionCommand extends Subcommand {
    @Override
    public Integer call() {
        out().print(AutoComplete.bash("dryrack", root()));
        return Exit.SUCCESS;
    }
}
