package org.kithdb.schema;

import java.util.List;
import java.util.stream.Stream;

/** Grows the immutable lists inside declarations. */
final class Lists {
  private Lists() {}

  static <T> List<T> with(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
