package org.kithdb.internal.bench.cli.command;

import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Lets a command run the Interactive operations in Cypher, in place of Java. */
public final class CypherOption {
  @Option(names = "--cypher", description = "Run the operations as Cypher statements.")
  private boolean cypher;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** The language that was chosen, if the data set has operations in it. */
  public Language languageFor(DataSet data) {
    if (cypher && data.isBi()) {
      throw new ParameterException(
          command.commandLine(),
          "--cypher is for Interactive data: BI's operations exist only in Java.");
    }
    return cypher ? Language.CYPHER : Language.JAVA;
  }

  /** Says that Cypher ran, if it did. */
  public void printNote() {
    if (cypher) {
      command.commandLine().getOut().println("The operations ran as Cypher statements.");
    }
  }
}
