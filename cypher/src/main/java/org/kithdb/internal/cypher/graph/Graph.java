package org.kithdb.internal.cypher.graph;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** Reads nodes and edges by id, for one run of a statement. No id may be null. */
public final class Graph {
  public final GraphReader tx;
  private Layout layout;
  private long writes;

  /** The ends of deleted edges, which a query may still ask for. */
  private @Nullable Map<Long, long[]> deletedEdges;

  private @Nullable ReusedEdgeIds reusedEdgeIds;
  private boolean anyDeleted;

  public Graph(ReadTx tx) {
    this.tx = GraphReader.of(tx);
    layout = Layout.of(tx);
  }

  /** Only for a statement that writes. */
  public GraphWriter writer() {
    return GraphWriter.of(tx);
  }

  public Layout layout() {
    return layout;
  }

  /** Grows with every change, so what was read at one count still holds at the same count. */
  public long writes() {
    return writes;
  }

  /** Must follow every change to the data. */
  public void wrote() {
    writes++;
  }

  /** Must come before code that may change or delete anything without saying so. */
  public void writingUnseen() {
    writes++;
    anyDeleted = true;
  }

  /** Must follow every change that may have declared something. */
  public void declared() {
    layout = Layout.of(tx);
  }

  /** Must follow every creation, which may have declared a table. */
  public void created(long id) {
    wrote();
    if (layout.findTable(id) == null) {
      declared();
    }
  }

  /** Must come before every deletion. */
  public void deleting(long id) {
    anyDeleted = true;
    if (layout.table(id) instanceof Relation relation) {
      if (relation.isSingle()) {
        reusedEdgeIds().add(id);
      }
      long[] ends = {source(id), target(id)};
      if (deletedEdges == null) {
        deletedEdges = new HashMap<>();
      }
      deletedEdges.put(id, ends);
    }
  }

  public ReusedEdgeIds reusedEdgeIds() {
    if (reusedEdgeIds == null) {
      reusedEdgeIds = new ReusedEdgeIds();
    }
    return reusedEdgeIds;
  }

  public boolean exists(long id) {
    return tx.exists(id);
  }

  /** Refuses what this statement has deleted. */
  public void requireLive(long id) {
    if (anyDeleted && !exists(id)) {
      throw new QueryException(
          QueryException.Kind.ENTITY_NOT_FOUND,
          "DeletedEntityAccess",
          "The query reads a node or a relationship that it has deleted. Read it before DELETE.");
    }
  }

  public @Nullable Object property(long id, String key) {
    return property(id, layout.properties(key));
  }

  /** As {@link #property(long, String)}, given the current layout's properties of that name. */
  public @Nullable Object property(long id, @Nullable Property[] byTable) {
    requireLive(id);
    Property property = byTable[Ids.table(id)];
    return property == null ? null : QueryValues.fromStored(tx.get(property, Ids.row(id)));
  }

  public Map<String, Object> properties(long id) {
    requireLive(id);
    Map<String, Object> values = tx.properties(id);
    values.replaceAll((_, stored) -> requireNonNull(QueryValues.fromStored(stored)));
    return values;
  }

  public boolean hasLabel(long node, String label) {
    LabelPredicate predicate = layout.labelPredicates(label)[Ids.table(node)];
    return predicate != null && predicate.test(tx, Ids.row(node));
  }

  public List<String> labels(long node) {
    requireLive(node);
    return tx.labels(node);
  }

  public String type(long edge) {
    return tx.type(edge);
  }

  public long source(long edge) {
    long node = tx.source(edge);
    return node == Ids.NULL ? endsOfDeleted(edge)[0] : node;
  }

  public long target(long edge) {
    long node = tx.target(edge);
    return node == Ids.NULL ? endsOfDeleted(edge)[1] : node;
  }

  /** The end of an edge that is not {@code node}, unless it is a loop. */
  public long otherEnd(long edge, long node) {
    long source = source(edge);
    return source == node ? target(edge) : source;
  }

  private long[] endsOfDeleted(long edge) {
    long[] ends = deletedEdges == null ? null : deletedEdges.get(edge);
    if (ends == null) {
      throw new QueryException(
          QueryException.Kind.ENTITY_NOT_FOUND,
          "DeletedEntityAccess",
          "The query reads a relationship that has been deleted.");
    }
    return ends;
  }
}
