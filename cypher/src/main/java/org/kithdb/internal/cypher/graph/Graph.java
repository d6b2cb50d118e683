package org.kithdb.internal.cypher.graph;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** Reads nodes and edges by id, for one run of a statement. No id may be null. */
public final class Graph {
  public final ReadTx tx;
  private Layout layout;
  private long writes;

  /** The ends of deleted edges, which a query may still ask for. */
  private @Nullable Map<Long, long[]> deletedEdges;

  private @Nullable Vacancies vacancies;
  private boolean anyDeleted;

  public Graph(ReadTx tx) {
    this.tx = tx;
    layout = Layout.of(tx);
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

  /** Must come before every deletion. */
  public void deleting(long id) {
    anyDeleted = true;
    if (layout.table(id) instanceof Relation relation) {
      if (relation.isSingle()) {
        vacancies().add(id);
      }
      long[] ends = {source(id), target(id)};
      if (deletedEdges == null) {
        deletedEdges = new HashMap<>();
      }
      deletedEdges.put(id, ends);
    }
  }

  public Vacancies vacancies() {
    if (vacancies == null) {
      vacancies = new Vacancies();
    }
    return vacancies;
  }

  public boolean exists(long id) {
    return tx.exists(layout.table(id), Ids.row(id));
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
    return property == null ? null : Stored.toValue(tx.get(property, Ids.row(id)));
  }

  public Map<String, Object> properties(long id) {
    requireLive(id);
    Map<String, Object> values = new LinkedHashMap<>();
    for (Property property : layout.table(id).properties()) {
      Object value = Stored.toValue(tx.get(property, Ids.row(id)));
      if (value != null) {
        values.put(property.name(), value);
      }
    }
    return values;
  }

  public boolean hasLabel(long node, String label) {
    Bearers bearers = layout.bearers(label)[Ids.table(node)];
    return bearers != null && bearers.includes(tx, Ids.row(node));
  }

  public List<String> labels(long node) {
    requireLive(node);
    var table = (NodeTable) layout.table(node);
    return Stream.concat(Stream.of(table.name()), table.labels().stream().map(Label::name))
        .filter(label -> hasLabel(node, label))
        .toList();
  }

  public String type(long edge) {
    return ((Relation) layout.table(edge)).type();
  }

  public long source(long edge) {
    var relation = (Relation) layout.table(edge);
    int row = tx.source(relation, Ids.row(edge));
    return row == ReadTx.NONE ? endsOfDeleted(edge)[0] : Ids.of(relation.source().id(), row);
  }

  public long target(long edge) {
    var relation = (Relation) layout.table(edge);
    int row = tx.target(relation, Ids.row(edge));
    return row == ReadTx.NONE ? endsOfDeleted(edge)[1] : Ids.of(relation.target().id(), row);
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
