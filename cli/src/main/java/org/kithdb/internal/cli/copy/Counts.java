package org.kithdb.internal.cli.copy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cli.output.Quantities;

/**
 * How many nodes and edges a graph has.
 *
 * @param nodes all its nodes, with any number of labels
 * @param labels the nodes that bear each label
 * @param types the edges of each type
 */
public record Counts(long nodes, SortedMap<String, Long> labels, SortedMap<String, Long> types) {
  /**
   * Asks a graph, with statements that both Neo4j and Kith run, and that hold none of its names.
   */
  static Counts of(Function<String, Stream<List<@Nullable Object>>> graph) {
    return new Counts(
        byName(graph.apply("MATCH (n) WITH count(n) AS nodes RETURN '', nodes"))
            .getOrDefault("", 0L),
        byName(graph.apply("MATCH (n) UNWIND labels(n) AS label RETURN label, count(*)")),
        byName(graph.apply("MATCH ()-[r]->() RETURN type(r), count(*)")));
  }

  private static SortedMap<String, Long> byName(Stream<List<@Nullable Object>> rows) {
    SortedMap<String, Long> counts = new TreeMap<>();
    rows.forEach(row -> counts.put((String) row.get(0), (Long) row.get(1)));
    return Collections.unmodifiableSortedMap(counts);
  }

  /** All its edges. */
  public long edges() {
    return types.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The first count that differs, as in "the label City has 7 nodes in one, and 6 in another". */
  Optional<String> difference(Counts other, String here, String there) {
    return Stream.of(
            differences("the label ", "node", labels, other.labels),
            differences("the type ", "edge", types, other.types),
            differences("the ", "node", Map.of("graph", nodes), Map.of("graph", other.nodes)))
        .flatMap(Function.identity())
        .findFirst()
        .map(it -> "%s has %s %s, and %s %s".formatted(it.subject, it.own, here, it.others, there));
  }

  private record Difference(String subject, String own, String others) {}

  private static Stream<Difference> differences(
      String kind, String unit, Map<String, Long> own, Map<String, Long> others) {
    var names = new TreeSet<>(own.keySet());
    names.addAll(others.keySet());
    return names.stream()
        .filter(name -> !own.getOrDefault(name, 0L).equals(others.getOrDefault(name, 0L)))
        .map(
            name ->
                new Difference(
                    kind + name,
                    Quantities.count(own.getOrDefault(name, 0L), unit),
                    Quantities.count(others.getOrDefault(name, 0L))));
  }
}
