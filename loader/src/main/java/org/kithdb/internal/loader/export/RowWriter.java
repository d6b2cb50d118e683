package org.kithdb.internal.loader.export;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Type;

/** Writes rows of one file, each with a cell for every column in turn. */
interface RowWriter extends Closeable {
  void startRow() throws IOException;

  void cell(Type type, @Nullable Object value) throws IOException;

  /** The cell of a node's extra labels. */
  void labels(List<String> labels) throws IOException;

  void endRow() throws IOException;
}
