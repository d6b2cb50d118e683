package org.kithdb.internal.bench.cli.command;

import org.kithdb.internal.snb.Indexing;
import picocli.CommandLine.Option;

/** Lets a command load a data set with nothing but its keys. */
public final class IndexingOption {
  @Option(
      names = "--no-derived",
      description = "Declare keys only: no derived data and no other index.")
  private boolean keysOnly;

  /** What the load is to declare. */
  public Indexing indexing() {
    return keysOnly ? Indexing.KEYS_ONLY : Indexing.FULL;
  }
}
