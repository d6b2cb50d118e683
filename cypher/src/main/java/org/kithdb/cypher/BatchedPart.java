package org.kithdb.cypher;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.batch.RowSpool;

/** A clause that runs in transactions of its own. */
interface BatchedPart {
  /** Extends each row by the clause's results. If those are not wanted, {@code out} is null. */
  void run(BatchRun run, Iterator<List<@Nullable Object>> rows, @Nullable RowSpool out);
}
