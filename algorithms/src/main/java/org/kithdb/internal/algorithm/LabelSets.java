package org.kithdb.internal.algorithm;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.kithdb.Direction;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;

/** The distinct sets of labels of the nodes that some edges touch. */
final class LabelSets {
  /** Each set under its least label, and the empty one under {@link NodeTable#UNLABELLED}. */
  private final Map<String, Set<Set<String>>> sets = new ConcurrentHashMap<>();

  private LabelSets() {}

  static LabelSets atEnds(GraphReader tx, EdgeTypes edges) {
    var ends = new LabelSets();
    var all = new Selection(tx, tx.schema().tables(), edges);
    tx.scan(
        all.size,
        view -> {
          var reader = new NeighbourReader(all, view, Direction.BOTH);
          return (from, to) -> {
            for (int node = from; node < to; node++) {
              if (reader.hasEdge(node)) {
                ends.add(GraphReader.of(view).labels(all.place(node)));
                Part part = all.partOf(node);
                node = part.table().hasMarks() ? node : part.end() - 1;
              }
            }
          };
        });
    return ends;
  }

  private void add(List<String> labels) {
    String least = labels.isEmpty() ? NodeTable.UNLABELLED : Collections.min(labels);
    sets.computeIfAbsent(least, _ -> ConcurrentHashMap.newKeySet()).add(Set.copyOf(labels));
  }

  /** Whether some labels include all of one set. The empty set goes only with no labels. */
  boolean includesOneIn(List<String> labels) {
    if (labels.isEmpty()) {
      return sets.containsKey(NodeTable.UNLABELLED);
    }
    for (String label : labels) {
      for (Set<String> set : sets.getOrDefault(label, Set.of())) {
        if (labels.containsAll(set)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The tables that may hold a node whose labels include one of the sets. */
  Stream<StoredNodes> tables(SchemaView schema) {
    return sets.keySet().stream()
        .flatMap(
            label ->
                label.equals(NodeTable.UNLABELLED)
                    ? schema.tables().stream().map(StoredNodes.class::cast)
                    : schema.labelled(label).stream().map(LabelPredicate::table));
  }
}
