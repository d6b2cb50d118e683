package org.kithdb.internal.engine;

import java.nio.file.Path;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.schema.Declaration;

/** Opens and creates databases. */
public final class Databases {
  private Databases() {}

  public static Database open(Path folder, Options options) {
    throw new UnsupportedOperationException("The engine is not written yet.");
  }

  public static Database inMemory(Options options) {
    throw new UnsupportedOperationException("The engine is not written yet.");
  }

  public static boolean exists(Path folder) {
    throw new UnsupportedOperationException("The engine is not written yet.");
  }

  public static BulkLoad bulkLoad(
      Path folder, Iterable<? extends Declaration> schema, Options options) {
    throw new UnsupportedOperationException("The engine is not written yet.");
  }
}
