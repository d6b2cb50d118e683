package org.kithdb.internal.loader.importer;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.schema.Schema;

/** Chooses the table of an input that is given several labels, as in {@code Message:Comment}. */
final class NodeLabels {
  private NodeLabels() {}

  /**
   * Prefers a label that has a table, then one that edges or options name, then the one that the
   * fewest inputs share. So posts and comments, whose ids may clash, do not both go into Message.
   */
  static List<Input> place(List<Input> inputs, Schema known, Settings settings) {
    Set<String> named = new HashSet<>(settings.keys().keySet());
    for (Input input : inputs) {
      Stream.of(input.start(), input.end())
          .map(Input.Anchor::table)
          .filter(Objects::nonNull)
          .forEach(named::add);
    }
    Comparator<String> preference =
        Comparator.comparing((String label) -> known.findTable(label).isEmpty())
            .thenComparing(label -> !named.contains(label))
            .thenComparingLong(
                label -> inputs.stream().filter(input -> input.labels().contains(label)).count());
    return inputs.stream()
        .map(
            input ->
                input.labels().size() > 1
                    ? input.inTable(Collections.min(input.labels(), preference))
                    : input)
        .toList();
  }
}
