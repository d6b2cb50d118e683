package org.kithdb.internal.cli;

import org.kithdb.internal.cli.command.KithCommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a script that completes kith's commands in bash and zsh.",
    footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(kith completion)"})
final class CompletionCommand extends KithCommand {
  @Spec private CommandSpec command;

  @Override
  protected void run() {
    CommandSpec kith = command.root();
    out().print(AutoComplete.bash(kith.name(), kith.commandLine()));
  }
}
