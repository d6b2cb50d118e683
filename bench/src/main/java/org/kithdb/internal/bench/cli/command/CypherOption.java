package org.kithdb.internal.bench.cli.command;

import java.io.PrintWriter;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.interactive.Language;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Lets a command run the operations in Cypher, in place of Java. */
public final class CypherOption {
  @Option(names = "--cypher", description = "Run the operations as Cypher statements.")
  private boolean cypher;

  @Option(
      names = "--no-derived",
      description = "Declare keys only: no derived data and no other index. Implies --cypher.")
  private boolean keysOnly;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** The language that was chosen. */
  public Language language() {
    return inCypher() ? Language.CYPHER : Language.JAVA;
  }

  /** What the load is to declare. */
  public Indexing indexing() {
    return keysOnly ? Indexing.KEYS_ONLY : Indexing.FULL;
  }

  /** Says that Cypher ran, if it did. */
  public void printNote() {
    if (inCypher()) {
      PrintWriter out = command.commandLine().getOut();
      out.printf(
          "The operations ran as Cypher statements%s.%n",
          keysOnly ? ", with keys only and no derived data" : "");
    }
  }

  /** The Java reads cannot run without derived data. */
  private boolean inCypher() {
    return cypher || keysOnly;
  }
}
