package org.kithdb.internal.cli.command;

import org.kithdb.Options;
import picocli.CommandLine.Option;

/** The option that opens a database without changing it. */
public final class ReadOnlyOption {
  @Option(
      names = "--read-only",
      description = "Change nothing in the database's folder, and share it with other readers.")
  private boolean given;

  /** Whether it is on the command line. */
  public boolean isGiven() {
    return given;
  }

  /** The default options, read-only if this was given. */
  public Options options() {
    return Options.defaults().withReadOnly(given);
  }
}
