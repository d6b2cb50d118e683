package org.kithdb.internal.cli.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** What a script can rely on, from picocli's model of a command. */
final class CommandFacts {
  private CommandFacts() {}

  static List<String> of(String name, CommandLine command) {
    List<String> facts = new ArrayList<>(List.of("is a command"));
    for (OptionSpec option : command.getCommandSpec().options()) {
      for (String flag : option.names()) {
        facts.addAll(argument(flag, option));
        facts.add(flag + (option.arity().max() == 0 ? " is a switch" : " takes a value"));
      }
    }
    for (PositionalParamSpec positional : command.getCommandSpec().positionalParameters()) {
      String place = "argument " + positional.index().min();
      facts.addAll(argument(place, positional));
      facts.add(place + " is " + positional.paramLabel());
    }
    List<String> lines = new ArrayList<>();
    facts.forEach(fact -> lines.add(name + ": " + fact));
    command.getSubcommands().forEach((word, child) -> lines.addAll(of(name + " " + word, child)));
    return lines;
  }

  private static List<String> argument(String name, ArgSpec argument) {
    List<String> facts = new ArrayList<>();
    if (argument.required()) {
      facts.add("requires " + name);
    }
    if (argument.isMultiValue()) {
      facts.add(name + " may repeat");
    }
    for (Class<?> type : argument.auxiliaryTypes()) {
      if (type.isEnum()) {
        for (Object choice : type.getEnumConstants()) {
          facts.add(name + " may be " + ((Enum<?>) choice).name().toLowerCase(Locale.ROOT));
        }
      }
    }
    return facts;
  }
}
