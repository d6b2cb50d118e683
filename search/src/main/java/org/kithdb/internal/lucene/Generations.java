package org.kithdb.internal.lucene;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.ChangeLog;
import org.kithdb.internal.index.Documents;

/** Hands an index's newest generation from its indexer to its searches. */
final class Generations {
  private final ChangeLog changes;
  private @Nullable Generation newest;

  Generations(ChangeLog changes) {
    this.changes = changes;
  }

  synchronized @Nullable Generation newest() {
    return newest;
  }

  /** Takes over the reference to its reader. With null, searches read the graph. */
  void publish(@Nullable Generation next) throws IOException {
    Generation former;
    synchronized (this) {
      former = newest;
      newest = next;
    }
    if (former != null) {
      former.reader.decRef();
    }
  }

  /** The log is trimmed for a generation only once it is published, which this lock holds off. */
  synchronized View view(Documents seen) {
    Generation generation = newest;
    if (generation == null) {
      return new View(seen, null, List.of());
    }
    generation.reader.incRef();
    long commit = seen.commit();
    return new View(
        seen,
        generation,
        changes.between(Math.min(generation.first, commit), Math.max(generation.last, commit)));
  }

  /** Whether the newest generation has every change up to a commit. */
  synchronized boolean reach(long commit) {
    Generation generation = newest;
    return generation != null
        && generation.stale.length == 0
        && changes.between(generation.first, commit).isEmpty();
  }
}
