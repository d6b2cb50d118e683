package org.kithdb.cypher;

import java.util.function.Function;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;

/**
 * Where a statement that {@linkplain Statement#commitsInBatches commits in batches} gets its
 * transactions. Implement it to give each one a time limit, or to cancel it from another thread.
 */
public interface Transactions {
  /** Those of a database, with no time limit. */
  static Transactions of(Database database) {
    return new Transactions() {
      @Override
      public <T> T read(Function<ReadTx, T> work) {
        return database.read(work);
      }

      @Override
      public <T> T write(Function<WriteTx, T> work) {
        return database.write(work);
      }
    };
  }

  /** Runs work once on a snapshot, on the calling thread. */
  <T> T read(Function<ReadTx, T> work);

  /** Runs work once on the calling thread, and commits it unless it throws. */
  <T> T write(Function<WriteTx, T> work);
}
