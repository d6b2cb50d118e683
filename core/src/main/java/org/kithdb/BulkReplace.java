package org.kithdb;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.kithdb.internal.engine.Databases;
import org.kithdb.schema.Declaration;

/** Replaces a database with the result of a {@link BulkLoad}. */
public final class BulkReplace {
  private BulkReplace() {}

  /**
   * Hands {@code fill} a load and, if it commits, makes that the database in {@code folder}. A
   * failure or a crash leaves the old database or the new one, whole.
   *
   * <p>The old database may be damaged. It must be closed, and nobody can open it meanwhile. Its
   * users stay. The folder may be a mount point, and needs free space for the new database twice.
   */
  public static void run(
      Path folder, Iterable<? extends Declaration> schema, Consumer<? super BulkLoad> fill) {
    Databases.replace(folder, schema, fill);
  }
}
