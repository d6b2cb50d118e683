package org.kithdb.internal.tx;

import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Version;

/**
 * A transaction's cursor on sorted lists. Its transaction keeps a chain of them, to end them all.
 */
final class TxCursor extends ListCursor implements EdgeCursor {
  final @Nullable TxCursor earlier;
  private final int edgeField;

  TxCursor(
      StoredAdjacency adjacency,
      SortedLists lists,
      Version reader,
      boolean forWriter,
      @Nullable TxCursor earlier) {
    super(lists, adjacency.neighbourColumn, reader, forWriter);
    this.earlier = earlier;
    edgeField = adjacency.edgeField;
  }

  @Override
  public int edge() {
    return intField(edgeField());
  }

  @Override
  public int edge(int i) {
    return intField(edgeField(), i);
  }

  private int edgeField() {
    if (edgeField == StoredAdjacency.NO_EDGE) {
      throw new IllegalStateException(
          "A derived list has no edges. Declare one as an inline field.");
    }
    return edgeField;
  }
}
