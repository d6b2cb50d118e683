package org.kithdb.internal.catalog;

import java.util.stream.IntStream;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.ValueOrder;

/** Finds rows by one property's value. */
public interface IndexLookup {
  /** Whether a commit has it. */
  boolean existsAt(long commit);

  int[] findAll(Object value, Version reader);

  /** The rows whose values are of this kind, and whose keys lie within bounds, by key. */
  default IntStream candidates(ValueOrder.Kind kind, long minKey, long maxKey, Version reader) {
    return IntStream.empty();
  }
}
