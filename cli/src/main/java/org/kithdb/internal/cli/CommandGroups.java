package org.kithdb.internal.cli;

import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import org.kithdb.internal.cli.command.CommandGroup;
import picocli.CommandLine;
import picocli.CommandLine.Help;

/** Adds the commands of other modules, and lists each group under its heading in the help. */
final class CommandGroups {
  private CommandGroups() {}

  static void addTo(CommandLine kith) {
    Map<String, String> headings = new HashMap<>();
    for (CommandGroup group : ServiceLoader.load(CommandGroup.class)) {
      for (Class<?> type : group.commands()) {
        var command = new CommandLine(type);
        kith.addSubcommand(command);
        headings.put(command.getCommandName(), "%n%s%n".formatted(group.heading()));
      }
    }
    kith.getHelpSectionMap().put(SECTION_KEY_COMMAND_LIST, help -> list(help, headings));
  }

  private static String list(Help help, Map<String, String> headings) {
    Map<String, Map<String, Help>> groups = new LinkedHashMap<>();
    help.subcommands()
        .forEach(
            (name, command) ->
                groups
                    .computeIfAbsent(headings.getOrDefault(name, ""), _ -> new LinkedHashMap<>())
                    .put(name, command));
    var text = new StringBuilder();
    groups.forEach((heading, commands) -> text.append(heading).append(help.commandList(commands)));
    return text.toString();
  }
}
