package org.kithdb.internal.algorithm;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** The nodes that bear any of some labels, and the edges of some types that join two of them. */
public final class Subgraph {
  public final Selection selection;
  final int size;

  /** Whether each number stands for a node of this subgraph. */
  final boolean[] members;

  /** The number of members. */
  final int count;

  private Subgraph(Selection selection, List<String> labels) {
    this.selection = selection;
    size = selection.size;
    members = new boolean[size];
    selection.parts.forEach(part -> admit(part, labels));
    int found = 0;
    for (boolean member : members) {
      found += member ? 1 : 0;
    }
    count = found;
  }

  /** With no types, takes every edge. With no labels, takes the tables that the types join. */
  public static Subgraph of(
      ReadTx tx, @Nullable List<String> someLabels, @Nullable List<String> someTypes) {
    List<String> labels = Objects.requireNonNullElse(someLabels, List.of());
    List<String> types = Objects.requireNonNullElse(someTypes, List.of());
    Schema schema = tx.schema();
    List<Relation> named = Selection.relations(schema, types);
    List<NodeTable> labelled =
        labels.stream()
            .flatMap(label -> Selection.tablesWithLabel(schema, label).stream())
            .toList();
    List<NodeTable> tables =
        schema.tables().stream()
            .filter(
                table ->
                    labels.isEmpty()
                        ? types.isEmpty() || Selection.touches(named, table)
                        : labelled.contains(table))
            .toList();
    List<Relation> within =
        named.stream()
            .filter(r -> tables.contains(r.source()) && tables.contains(r.target()))
            .toList();
    for (String type : types) {
      if (within.stream().noneMatch(relation -> relation.type().equals(type))) {
        throw new SchemaException(
            "%s edges never have both ends among %s. Add the other end's label, or give no label."
                .formatted(type, String.join(", ", labels)));
      }
    }
    return new Subgraph(new Selection(tx, tables, within), labels);
  }

  private void admit(Part part, List<String> labels) {
    var table = (StoredNodes) part.table();
    LabelPredicate[] wanted =
        labels.stream()
            .flatMap(label -> Stream.ofNullable(table.labelPredicate(label)))
            .toArray(LabelPredicate[]::new);
    selection.tx.scan(
        part.end() - part.first(),
        view ->
            (from, to) -> {
              for (int row = from; row < to; row++) {
                members[part.first() + row] =
                    view.exists(table, row) && (labels.isEmpty() || bearsAny(view, wanted, row));
              }
            });
  }

  private static boolean bearsAny(ReadTx tx, LabelPredicate[] labels, int row) {
    for (LabelPredicate label : labels) {
      if (label.test(tx, row)) {
        return true;
      }
    }
    return false;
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
