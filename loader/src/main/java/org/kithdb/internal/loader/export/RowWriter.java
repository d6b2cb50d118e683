package org.kithdb.internal.loader.export;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.schema.Type;

/** Writes rows of one file, each with a cell for every column in turn. */
interface RowWriter extends Closeable {
  void startRow() throws IOException;

  void cell(Type type, @Nullable Object value) throws IOException;

  /** The cell of a node's extra labels. */
  void labels(List<String> labels) throws IOException;

  /** The cell of the properties that have no cells of their own. */
  void properties(Map<String, Object> properties) throws IOException;

  void endRow() throws IOException;

  /** What an import must be told to read back the rows written so far. */
  default FileOptions options() {
    return FileOptions.NONE;
  }
}
