package org.kithdb.internal.cypher.random;

import java.util.List;

/**
 * A step of a pattern that fits a {@link SampleGraph}, so that it matches something.
 *
 * @param types the types with {@code |} between them, or empty for any
 */
record Link(String from, boolean out, boolean in, String types, String to) {
  static final List<Link> ALL =
      List.of(
          both("A", "K", "A"),
          both("A", "K", "A"),
          out("A", "K", "A"),
          in("A", "K", "A"),
          out("A", "R", "A"),
          out("A", "R", "A"),
          in("A", "R", "A"),
          both("A", "R", "A"),
          both("A", "K|R", "A"),
          out("A", "", "A"),
          out("A", "R", "B"),
          in("A", "OF", "B"),
          both("A", "R|OF", "B"),
          out("A", "S|R", "B"),
          both("A", "S|T", "C"),
          both("B", "F", "B"),
          both("B", "F", "B"),
          out("B", "F", "B"),
          out("B", "UP", "B"),
          in("B", "UP", "B"),
          both("B", "UP|F", "B"),
          out("B", "OF", "A"),
          out("B", "OF", "A"),
          in("B", "R", "A"),
          both("B", "", "A"),
          out("C", "S", "A"),
          in("C", "T", "B"),
          both("C", "S", "C"),
          out("C", "S|T", "C"));

  static List<Link> leaving(String label) {
    return ALL.stream().filter(link -> link.from.equals(label)).toList();
  }

  boolean accepts(String type) {
    return types.isEmpty() || List.of(types.split("\\|", -1)).contains(type);
  }

  /** As in {@code -[name:TYPE suffix]->}. */
  String text(String name, String suffix) {
    return "%s[%s%s%s]%s"
        .formatted(
            out ? "-" : "<-", name, types.isEmpty() ? "" : ":" + types, suffix, in ? "-" : "->");
  }

  private static Link out(String from, String types, String to) {
    return new Link(from, true, false, types, to);
  }

  private static Link in(String from, String types, String to) {
    return new Link(from, false, true, types, to);
  }

  private static Link both(String from, String types, String to) {
    return new Link(from, true, true, types, to);
  }
}
