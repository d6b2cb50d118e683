package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Property;

/** Finds the rows of one table by the value of a property. */
interface ValueLookup {
  /** At least the rows with that value, or null if only a scan can tell. */
  int @Nullable [] find(Property property, Object wanted);

  /** As {@link #find}, for any of some values. Each row comes once, in ascending order. */
  default int @Nullable [] findAny(Property property, List<?> values) {
    IntStream.Builder all = IntStream.builder();
    for (Object wanted : values) {
      if (wanted != null) {
        int[] rows = find(property, wanted);
        if (rows == null) {
          return null;
        }
        Arrays.stream(rows).forEach(all);
      }
    }
    return all.build().sorted().distinct().toArray();
  }
}
