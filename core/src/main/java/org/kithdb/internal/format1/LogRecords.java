package org.kithdb.internal.format1;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.nio.ByteBuffer;
import org.agrona.collections.LongArrayList;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.SingleValuedRelation;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.Mutations;
import org.kithdb.internal.value.Encoder;

/** Applies the records of a format 1 log. */
final class LogRecords {
  private static final int DECLARE = 1;
  private static final int ADD_NODE = 2;
  private static final int ADD_NODE_WITH_LONG = 3;
  private static final int ADD_NODE_WITH_TEXT = 4;
  private static final int ADD_EDGE = 5;
  private static final int DELETE = 6;
  private static final int SET_NUMBER = 7;
  private static final int SET_BYTES = 8;
  private static final int SET_NULL = 9;

  private final Elements elements;
  private final Mutations graph;
  private final Version latest = new Version(LATEST);

  /** The ids that the running transaction has deleted, in order. */
  private final LongArrayList deleted = new LongArrayList();

  LogRecords(Elements elements, Mutations graph) {
    this.elements = elements;
    this.graph = graph;
  }

  /** Applies one transaction, which the caller then commits. */
  void apply(ByteBuffer in) {
    while (in.hasRemaining()) {
      int code = in.get();
      switch (code) {
        case DECLARE -> Declarations.read(in, elements);
        case ADD_NODE, ADD_NODE_WITH_LONG, ADD_NODE_WITH_TEXT ->
            addNode((StoredNodes) elements.table(in.getInt()), code, in);
        case ADD_EDGE ->
            addEdge((StoredRelation) elements.table(in.getInt()), in.getInt(), in.getInt());
        case DELETE -> delete(elements.table(in.getInt()), in.getInt());
        case SET_NUMBER -> setNumber(elements.property(in.getInt()), in.getInt(), in.getLong());
        case SET_BYTES ->
            setBytes(elements.property(in.getInt()), in.getInt(), Encoder.getBytes(in));
        case SET_NULL -> graph.setNull(elements.property(in.getInt()), in.getInt());
        default -> throw new IllegalStateException("No change has the code " + code);
      }
    }
    graph.finish();
    deleted.forEachOrderedLong(
        id -> elements.rows(elements.table(Ids.table(id))).push(Ids.row(id)));
    deleted.clear();
  }

  private void addNode(StoredNodes table, int code, ByteBuffer in) {
    RowStack rows = elements.rows(table);
    rows.resetGeneration(
        switch (code) {
          case ADD_NODE_WITH_LONG -> graph.addNode(table, rows.pop(), in.getLong());
          case ADD_NODE_WITH_TEXT -> graph.addNode(table, rows.pop(), Encoder.getBytes(in));
          default -> graph.addNode(table, rows.pop());
        });
  }

  private void addEdge(StoredRelation relation, int source, int target) {
    RowStack rows = elements.rows(relation);
    rows.resetGeneration(
        graph.addEdge(relation, relation.isSingle() ? source : rows.pop(), source, target));
  }

  private void setNumber(StoredProperty property, int row, long number) {
    if (property.role == StoredProperty.Role.LABEL && number == 0) {
      graph.setNull(property, row);
    } else {
      graph.setNumber(property, row, packingOf(property), number);
    }
  }

  private void setBytes(StoredProperty property, int row, byte[] bytes) {
    graph.setBytes(property, row, packingOf(property), bytes);
  }

  private static Packing packingOf(StoredProperty property) {
    return requireNonNull(property.storage.packing());
  }

  private void delete(StoredTable table, int row) {
    if (table instanceof StoredNodes nodes) {
      detach(nodes, row);
    }
    graph.delete(table, row);
    if (!(table instanceof SingleValuedRelation)) {
      deleted.addLong(Ids.of(table.id, row));
    }
  }

  /** Deletes a node's edges in format 1's order, which decides the rows of later ones. */
  private void detach(StoredNodes table, int node) {
    for (StoredRelation relation : table.relations()) {
      // Single-valued edges have no rows of their own, so they can go with the node.
      if (!relation.isSingle()) {
        if (relation.source() == table) {
          deleteFromTheEnd(relation, relation.out(), node);
        }
        if (relation.target() == table) {
          deleteFromTheEnd(relation, relation.in(), node);
        }
      }
    }
  }

  private void deleteFromTheEnd(StoredRelation relation, StoredAdjacency adjacency, int node) {
    if (adjacency.degree(node, LATEST) > 0) {
      ListCursor edges = adjacency.cursor(latest);
      for (edges.seekEnd(node); edges.previous(); edges.seekEnd(node)) {
        delete(relation, edges.intField(adjacency.edgeField));
      }
    }
  }
}
