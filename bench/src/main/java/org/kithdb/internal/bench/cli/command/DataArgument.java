package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;
import picocli.CommandLine.Parameters;

/** The first argument of a command that loads a data set into a scratch database. */
public final class DataArgument {
  static final String DESCRIPTION = "A folder from 'kith generate', or LDBC's unpacked download.";

  @Parameters(index = "0", paramLabel = "DATA", description = DESCRIPTION)
  private Path folder;

  /** Finds the data set's parts. */
  public DataSet locate() {
    return DataSet.locate(folder);
  }

  /** Loads a scratch database, and opens it with the graph in memory. */
  public static ScratchDatabase loadScratch(
      DataSet data, Indexing indexing, Durability durability, Progress progress) {
    return ScratchDatabase.load(data, indexing, scratchOptions(durability), progress);
  }

  static Options scratchOptions(Durability durability) {
    return Options.defaults().withPreload(true).withDurability(durability);
  }
}
