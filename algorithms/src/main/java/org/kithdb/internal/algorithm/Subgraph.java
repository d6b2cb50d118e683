package org.kithdb.internal.algorithm;

import static org.kithdb.ReadTx.NONE;

import java.lang.invoke.VarHandle;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;

/** The nodes that bear any of some labels, and the edges of some types that join two of them. */
public final class Subgraph {
  private static final int SCANNED_AT_ONCE = 1024;

  public final Selection selection;
  final int size;

  /** Whether each number stands for a node of this subgraph. */
  final boolean[] members;

  /** The number of members. */
  final int count;

  private Subgraph(
      GraphReader tx,
      Stream<? extends NodeTable> tables,
      EdgeTypes edges,
      Consumer<Subgraph> admit) {
    selection =
        new Selection(
            tx, tables.distinct().sorted(Comparator.comparingInt(NodeTable::id)).toList(), edges);
    size = selection.size;
    members = new boolean[size];
    admit.accept(this);
    int found = 0;
    for (boolean member : members) {
      found += member ? 1 : 0;
    }
    count = found;
  }

  /**
   * With no types, takes every edge. With types and no labels, takes the nodes that such an edge
   * touches, and the others that bear all the labels of one of those.
   */
  public static Subgraph of(
      ReadTx given, @Nullable List<String> someLabels, @Nullable List<String> someTypes) {
    List<String> labels = Objects.requireNonNullElse(someLabels, List.of());
    List<String> types = Objects.requireNonNullElse(someTypes, List.of());
    GraphReader tx = GraphReader.of(given);
    SchemaView schema = tx.schema();
    EdgeTypes edges = EdgeTypes.of(tx, types);
    if (labels.isEmpty() && types.isEmpty()) {
      return new Subgraph(tx, schema.tables().stream(), edges, graph -> graph.admitIf(null));
    }
    if (labels.isEmpty()) {
      LabelSets ends = LabelSets.atEnds(tx, edges);
      return new Subgraph(tx, ends.tables(schema), edges, graph -> graph.admitIf(ends));
    }
    List<LabelPredicate> wanted =
        labels.stream().flatMap(label -> Selection.labelled(schema, label).stream()).toList();
    var subgraph =
        new Subgraph(
            tx,
            wanted.stream().map(LabelPredicate::table),
            edges,
            graph -> wanted.forEach(label -> graph.mark(label, graph.members)));
    types.forEach(type -> subgraph.requireUse(type, labels));
    return subgraph;
  }

  /** Every node, and the edges of some types, or of those that have a weight. For a search. */
  public static Subgraph along(ReadTx tx, @Nullable List<String> types, @Nullable String weight) {
    Selection all = weight == null ? Selection.along(tx, types) : Weights.along(tx, types, weight);
    return new Subgraph(
        all.tx, all.tx.schema().tables().stream(), all.edges, graph -> graph.admitIf(null));
  }

  /** The members that bear any of some labels, or all members if there are none. */
  public boolean[] bearers(@Nullable List<String> labels) {
    if (labels == null || labels.isEmpty()) {
      return members;
    }
    boolean[] found = new boolean[size];
    labels.stream()
        .flatMap(label -> Selection.labelled(selection.tx.schema(), label).stream())
        .forEach(label -> mark(label, found));
    return found;
  }

  /** Whether a node that a caller has named is one of its own. */
  public boolean has(int node) {
    return node != NONE && members[node];
  }

  /** Throws if its transaction has been cancelled. For loops that read only copies. */
  void requireLive() {
    VarHandle.acquireFence();
    long _ = selection.tx.commitNumber();
  }

  private void mark(LabelPredicate label, boolean[] bearers) {
    int first = selection.number(Ids.of(label.table().id, 0));
    int[] rows = new int[SCANNED_AT_ONCE];
    for (int from = 0, n; (n = selection.tx.scan(label, from, rows)) > 0; from = rows[n - 1] + 1) {
      for (int i = 0; i < n; i++) {
        bearers[first + rows[i]] = true;
      }
    }
  }

  /** Admits the nodes whose labels include one of some sets, or all for null. */
  private void admitIf(@Nullable LabelSets sets) {
    for (Part part : selection.parts) {
      StoredNodes table = part.table();
      boolean takesAll = sets == null || !table.hasMarks();
      if (sets != null && takesAll && !sets.includesOneIn(table.labelNames().toList())) {
        continue;
      }
      selection.tx.scan(
          part.end() - part.first(),
          view ->
              (from, to) -> {
                for (int row = from; row < to; row++) {
                  members[part.first() + row] =
                      view.exists(table, row)
                          && (sets == null
                              || takesAll
                              || sets.includesOneIn(
                                  GraphReader.of(view).labels(Ids.of(table.id, row))));
                }
              });
    }
  }

  /** Refuses a type whose edges join nodes that are nothing like the members. */
  private void requireUse(String type, List<String> labels) {
    GraphReader tx = selection.tx;
    EdgeTypes edges = EdgeTypes.of(tx, List.of(type));
    if (count == 0
        || edges.find(tx, (_, _) -> true) == Ids.NULL
        || edges.find(
                tx, (view, edge) -> isMember(view.source(edge)) && isMember(view.target(edge)))
            != Ids.NULL) {
      return;
    }
    Set<String> borne = ConcurrentHashMap.newKeySet();
    forEachNode(view -> node -> borne.addAll(GraphReader.of(view).labels(selection.place(node))));
    BiPredicate<GraphReader, Long> isAlike =
        (view, node) -> view.labels(node).stream().anyMatch(borne::contains);
    if (edges.find(
            tx,
            (view, edge) ->
                isAlike.test(view, view.source(edge)) && isAlike.test(view, view.target(edge)))
        == Ids.NULL) {
      throw new SchemaException(
          "%s edges never have both ends among %s. Add the other end's label, or give no label."
              .formatted(type, String.join(", ", labels)));
    }
  }

  private boolean isMember(long place) {
    return has(selection.number(place));
  }

  /** Visits every member, on all cores, with a visitor for each thread. */
  void forEachNode(Function<ReadTx, IntConsumer> newVisitor) {
    selection.tx.scan(
        size,
        view -> {
          IntConsumer visitor = newVisitor.apply(view);
          return (from, to) -> {
            for (int node = from; node < to; node++) {
              if (members[node]) {
                visitor.accept(node);
              }
            }
          };
        });
  }
}
