package org.kithdb.internal.cypher.graph;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.graph.ElementIds;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.store.BlobText;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.query.QueryException;

/** Reads nodes and edges by id, for one run of a statement. No id may be null. */
public final class Graph {
  /** What a query may still ask of an edge that it has deleted. */
  private record DeletedEdge(long source, String type, long target) {}

  public final GraphReader tx;
  public final SchemaView schema;
  public final long commit;

  /** The transaction's version, for reading the store directly. See {@link #requireRunning}. */
  public final Version reader;

  /** Whether the statement may hold ids of edges, which must then stay where they are. */
  public boolean holdsEdges;

  private final Map<Long, DeletedEdge> deletedEdges = new HashMap<>();
  private Layout layout;
  private Object names;
  private long writes;
  private boolean anyDeleted;

  public Graph(ReadTx tx) {
    this.tx = GraphReader.of(tx);
    schema = this.tx.schema();
    commit = tx.commitNumber();
    reader = this.tx.atVersion(version -> version);
    layout = Layout.of(tx);
    names = schema.names();
  }

  /** Only for a statement that writes. */
  public GraphWriter writer() {
    return GraphWriter.of(tx);
  }

  public Layout layout() {
    return layout;
  }

  public BlobText text() {
    return layout.text;
  }

  /** See {@link SchemaView#names}. */
  public Object names() {
    return names;
  }

  /** Grows with every change, so what was read at one count still holds at the same count. */
  public long writes() {
    return writes;
  }

  /** Must follow every change, which may have brought a new name or table. */
  @SuppressWarnings("ReferenceEquality")
  public void wrote() {
    writes++;
    Object now = schema.names();
    if (now != names) {
      names = now;
      layout = Layout.of(tx);
    }
  }

  /** Must come before code that may change or delete anything without saying so. */
  public void writingUnseen() {
    writes++;
    anyDeleted = true;
  }

  /** Must come before every deletion. */
  public void deleting(long id) {
    anyDeleted = true;
    if (!(layout.table(id) instanceof StoredNodes)) {
      deletedEdges.put(id, new DeletedEdge(source(id), type(id), target(id)));
    }
  }

  /**
   * Must come between reading the store directly and trusting what was read. Another thread may
   * have ended the transaction, after which its memory is reused.
   */
  public void requireRunning() {
    VarHandle.loadLoadFence();
    Version.requireLive(reader.version);
  }

  /** Whether the statement may hold the id of something that is gone. */
  public boolean hasDeleted() {
    return anyDeleted;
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

  /** What {@code elementId} gives. */
  public String elementId(long id) {
    return layout.table(id) instanceof StoredNodes
        ? ElementIds.ofNode(schema.graphId(), tx.publicId(id))
        : ElementIds.ofEdge(schema.graphId(), tx.publicId(id));
  }

  public @Nullable Object property(long id, String key) {
    requireLive(id);
    return QueryValues.fromStored(tx.property(id, key));
  }

  public @Nullable Object property(long id, Name<StoredProperty> key) {
    requireLive(id);
    StoredProperty property = key.in(id, this);
    return property == null ? null : QueryValues.fromStored(tx.get(property, Ids.row(id)));
  }

  /** Whether a property's cells hold every one of its values whole, and in this way. */
  public boolean isPackedAs(StoredProperty property, Packing packing) {
    return tx.isPacked(property) && property.storage.packing() == packing;
  }

  public Map<String, Object> properties(long id) {
    requireLive(id);
    Map<String, Object> values = tx.properties(id);
    values.replaceAll((_, stored) -> requireNonNull(QueryValues.fromStored(stored)));
    return values;
  }

  public boolean hasLabel(long node, Name<LabelPredicate> label) {
    LabelPredicate predicate = label.in(node, this);
    return predicate != null && predicate.test(tx, Ids.row(node));
  }

  public List<String> labels(long node) {
    requireLive(node);
    return tx.labels(node);
  }

  public String type(long edge) {
    return anyDeleted && layout.table(edge) instanceof SharedEdges && !exists(edge)
        ? deleted(edge).type()
        : tx.type(edge);
  }

  public long source(long edge) {
    long node = tx.source(edge);
    return node == Ids.NULL ? deleted(edge).source() : node;
  }

  public long target(long edge) {
    long node = tx.target(edge);
    return node == Ids.NULL ? deleted(edge).target() : node;
  }

  /** The end of an edge that is not {@code node}, unless it is a loop. */
  public long otherEnd(long edge, long node) {
    long source = source(edge);
    return source == node ? target(edge) : source;
  }

  private DeletedEdge deleted(long edge) {
    DeletedEdge gone = deletedEdges.get(edge);
    if (gone == null) {
      throw new QueryException(
          QueryException.Kind.ENTITY_NOT_FOUND,
          "DeletedEntityAccess",
          "The query reads a relationship that has been deleted.");
    }
    return gone;
  }
}
