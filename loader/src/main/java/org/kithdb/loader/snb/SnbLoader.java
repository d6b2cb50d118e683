package org.kithdb.loader.snb;

import java.nio.file.Path;
import java.util.List;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Declaration;

/** Loads an SNB graph into a new database. */
public final class SnbLoader {
  private SnbLoader() {}

  /** Loads the graph of {@code data} into the folder {@code database}. */
  public static void load(
      DataSet data, Path database, List<Declaration> schema, boolean replace, Progress progress) {
    throw new UnsupportedOperationException("The loader is not written yet.");
  }
}
