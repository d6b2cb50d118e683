package org.kithdb.internal.tx;

import org.kithdb.EdgeCursor;
import org.kithdb.OpenReadTx;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.schema.Adjacency;

/** A reader whose end is in the user's hands. */
public final class OpenReadTransaction extends ReadTransaction implements OpenReadTx {
  private Runnable onClose = () -> {};

  OpenReadTransaction(Catalog catalog, Snapshot snapshot, Workspace workspace) {
    super(catalog, snapshot.version(), snapshot.commit(), workspace);
  }

  public void onClose(Runnable action) {
    onClose = action;
  }

  @Override
  public EdgeCursor cursor(Adjacency adjacency) {
    return new CheckedCursor(super.cursor(adjacency), this);
  }

  @Override
  public void close() {
    release();
    onClose.run();
  }
}
