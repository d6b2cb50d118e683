package org.kithdb.internal.cypher.routine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.graph.Graph;

/** APOC's choice of types and directions, such as {@code KNOWS>|<WROTE|NEAR}. */
public final class RelationshipFilter {
  /** With no types, it takes all. */
  private record Choice(Direction direction, List<String> types) {}

  private final List<Choice> choices = new ArrayList<>();

  /** An empty text chooses every edge. */
  public RelationshipFilter(String text) {
    for (String part : text.split("\\|", -1)) {
      String type = part.replaceAll("[<>:`]", "").strip();
      Direction direction =
          part.contains("<") == part.contains(">")
              ? Direction.BOTH
              : part.contains(">") ? Direction.OUT : Direction.IN;
      if (text.isBlank() || !part.isBlank()) {
        choices.add(new Choice(direction, type.isEmpty() ? List.of() : List.of(type)));
      }
    }
  }

  /** The chosen edges of a node, each once. */
  public long[] edges(long node, Graph graph) {
    LongStream edges =
        choices.stream()
            .flatMapToLong(it -> Arrays.stream(graph.tx.edges(node, it.direction(), it.types())));
    return (choices.size() > 1 ? edges.distinct() : edges).toArray();
  }
}
