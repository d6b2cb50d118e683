package org.kithdb.internal.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.internal.graph.GraphWriter;

/**
 * A transaction that may outgrow the log. Once its record is too long, that is dropped, and the
 * commit is made durable by a checkpoint.
 *
 * <p>It keeps the turn to its end, and threads may take turns at its calls. The thread that began
 * it must commit and close it.
 */
public final class LargeWrite implements AutoCloseable {
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  private final @Nullable Checkpointer checkpointer;
  private final OpenWriteTx tx;

  private LargeWrite(@Nullable Checkpointer checkpointer, OpenWriteTx tx) {
    this.checkpointer = checkpointer;
    this.tx = tx;
  }

  public static LargeWrite begin(Database database, int longestRecord) {
    var engine = (Engine) database;
    Checkpointer checkpointer = engine.checkpointer;
    if (checkpointer != null) {
      // Another checkpoint would wait for the turn, while the commit waited for that checkpoint.
      checkpointer.exclude();
    }
    try {
      var tx = (OpenWriteTransaction) engine.beginWrite(NO_LIMIT);
      tx.pinned(
          _ ->
              engine.openWriters.writer.allowUnlogged(
                  // Other members learn of a commit only from its record.
                  engine.host == null ? longestRecord : Integer.MAX_VALUE,
                  checkpointer == null ? _ -> {} : checkpointer::commit));
      return new LargeWrite(checkpointer, tx);
    } catch (RuntimeException | Error e) {
      admitCheckpoints(checkpointer);
      throw e;
    }
  }

  public GraphWriter graph() {
    return GraphWriter.of(tx);
  }

  public void commit() {
    tx.commit();
  }

  @Override
  public void close() {
    try {
      tx.close();
    } finally {
      admitCheckpoints(checkpointer);
    }
  }

  private static void admitCheckpoints(@Nullable Checkpointer checkpointer) {
    if (checkpointer != null) {
      checkpointer.admit();
    }
  }
}
