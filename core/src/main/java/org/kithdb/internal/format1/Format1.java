package org.kithdb.internal.format1;

import java.nio.ByteBuffer;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.tx.Mutations;

/**
 * A format 1 database, as a catalog of today's over a private view of its heap. The two formats lay
 * out columns and lists alike, so those are used where they lie, and only the pages that the log
 * changes take memory. Nothing is written to the folder.
 */
public final class Format1 {
  private final Catalog catalog;
  private final long commit;

  /**
   * Reads the schema and replays the log.
   *
   * @param store restored from the checkpoint
   * @param schema the rest of the checkpoint's state
   */
  public Format1(Checkpoints checkpoints, Store store, ByteBuffer schema) {
    catalog = new Catalog(store);
    catalog.setGraphId(checkpoints.identity());
    var graph = new Mutations(catalog);
    graph.replaying = true;
    var indexes = new IndexHistory();
    var elements = new Elements(catalog, indexes);
    for (int count = schema.getInt(); count > 0; count--) {
      Declarations.read(schema, elements);
    }
    elements.finishCheckpoint();
    finishCommit();
    var records = new LogRecords(elements, graph);
    Log.Replayer replayer =
        (_, record) -> {
          records.apply(record);
          finishCommit();
        };
    commit =
        Log.replay(
                checkpoints.files(),
                checkpoints.identity(),
                checkpoints.logPosition(),
                checkpoints.commit(),
                replayer)
            .lastCommit();
    indexes.declareIn(catalog);
    finishCommit();
  }

  /** Whether a checkpoint is of this format. */
  public static boolean wrote(Checkpoints checkpoints) {
    return checkpoints.format() == 1;
  }

  /** The last commit in its log. */
  public long commit() {
    return commit;
  }

  /** The graph, whose indexes are still to be built: format 1 stored them in another way. */
  public Catalog catalog() {
    return catalog;
  }

  private void finishCommit() {
    catalog.commit();
    catalog.store().reclaim(catalog.store().commit());
  }
}
