package org.kithdb.loader;

import java.nio.file.Path;
import org.kithdb.ReadTx;

/**
 * A finished export.
 *
 * @param schemaFile the file that declares the graph and lists the others; for GraphML, the only
 *     file
 * @param nodes how many nodes were written
 * @param edges how many edges were written
 */
public record Export(Path schemaFile, long nodes, long edges) {
  /** Writes what {@code tx} sees into a folder that is absent or empty. A failure leaves it so. */
  public static Export write(ReadTx tx, Path folder, ExportFormat format) {
    return write(tx, folder, format, Progress.NONE);
  }

  /** As {@link #write(ReadTx, Path, ExportFormat)}, and reports progress. */
  public static Export write(ReadTx tx, Path folder, ExportFormat format, Progress progress) {
    return Providers.LOADER.export(tx, folder, format, progress);
  }
}
