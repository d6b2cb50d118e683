package org.kithdb.internal.bench.bi;

import java.util.List;
import java.util.stream.Stream;

/** A read with one kind of parameters, named as LDBC does: {@code 1}, {@code 2a} and so on. */
record Variant(String name) {
  static final List<Variant> ALL =
      Stream.of(
              "1", "2a", "2b", "3", "4", "5", "6", "7", "8a", "8b", "9", "10a", "10b", "11", "12",
              "13", "14a", "14b", "15a", "15b", "16a", "16b", "17", "18", "19a", "19b", "20a",
              "20b")
          .map(Variant::new)
          .toList();

  /** The read's number, from 1 to 20. */
  int query() {
    return Integer.parseInt(name.replaceAll("[ab]", ""));
  }
}
