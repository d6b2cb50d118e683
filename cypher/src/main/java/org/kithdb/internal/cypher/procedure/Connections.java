package org.kithdb.internal.cypher.procedure;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;

/** Counts edges by their type and the labels at their ends. */
final class Connections {
  private static final long ENTRY_BYTES = 200;

  /** An empty label stands for any node. */
  record Triple(String source, String type, String target) {
    boolean hasBothLabels() {
      return !source.isEmpty() && !target.isEmpty();
    }
  }

  private record Ends(List<String> source, String type, List<String> target) {}

  private final Frame frame;
  private final Graph graph;
  private final Map<Triple, Long> counts =
      new TreeMap<>(
          Comparator.comparing(Triple::type)
              .thenComparing(Triple::source)
              .thenComparing(Triple::target));

  /** Of a relation with more than {@code most} edges, it may read so many and scale them up. */
  Connections(Frame frame, long most) {
    this.frame = frame;
    graph = frame.graph;
    for (StoredTable table : Contents.edgeTables(graph)) {
      long size = graph.tx.count(table);
      // Where the tables settle the labels, one edge tells all.
      long read =
          table instanceof StoredRelation relation
              ? Math.min(
                  size, relation.source().hasMarks() || relation.target().hasMarks() ? most : 1)
              : size;
      Map<Ends, Long> seen = new HashMap<>();
      if (read == 1) {
        Contents.ids(frame, table).limit(1).forEach(edge -> add(seen, ends(edge), 1));
      } else {
        Contents.sample(frame, table, read, edge -> add(seen, ends(edge), 1));
      }
      seen.forEach((ends, count) -> addTriples(ends, count * size / read));
    }
  }

  private Ends ends(long edge) {
    return new Ends(
        graph.labels(graph.source(edge)), graph.type(edge), graph.labels(graph.target(edge)));
  }

  private void addTriples(Ends ends, long count) {
    for (String source : orAny(ends.source())) {
      for (String target : orAny(ends.target())) {
        frame.budget.tick();
        add(counts, new Triple(source, ends.type(), target), count);
      }
    }
  }

  private static List<String> orAny(List<String> labels) {
    return Stream.concat(Stream.of(""), labels.stream()).toList();
  }

  private <K> void add(Map<K, Long> tally, K key, long count) {
    if (tally.merge(key, count, Long::sum) == count) {
      frame.budget.hold(ENTRY_BYTES);
    }
  }

  /** Those that have edges, in order. */
  Set<Triple> triples() {
    return counts.keySet();
  }

  long count(String source, String type, String target) {
    return counts.getOrDefault(new Triple(source, type, target), 0L);
  }
}
