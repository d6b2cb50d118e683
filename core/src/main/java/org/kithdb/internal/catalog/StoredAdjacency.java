package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Adjacency;

/** One direction of a relation, or a derived list. */
public final class StoredAdjacency implements Adjacency {
  /** The name of a derived list. */
  public static final class Derived extends Element {
    public final StoredAdjacency adjacency;

    /** Publishes lists whose columns are an optional key, the neighbour, and the inline fields. */
    public Derived(
        Catalog catalog,
        String name,
        SortedLists lists,
        StoredNodes neighbours,
        List<String> inline) {
      super(catalog, name);
      adjacency = new StoredAdjacency(this, null, lists, neighbours, inline);
      catalog.lists.add(this);
    }
  }

  /** The {@link #edgeField} of a derived list. */
  public static final int NO_EDGE = -1;

  /** Null for the forward direction of a single-valued relation, which is a plain column. */
  public final @Nullable SortedLists lists;

  /** Null for a derived list. */
  public final @Nullable StoredRelation relation;

  public final int neighbourColumn;
  public final int edgeField;

  /** The relation or the derived list whose life it shares. */
  public final Element owner;

  private final StoredNodes neighbours;
  private final List<String> inline;

  private StoredAdjacency(
      Element owner,
      @Nullable StoredRelation relation,
      @Nullable SortedLists lists,
      StoredNodes neighbours,
      List<String> inline) {
    this.owner = owner;
    this.relation = relation;
    this.lists = lists;
    this.neighbours = neighbours;
    this.inline = inline;
    neighbourColumn = relation != null || lists == null ? 0 : lists.columns() - inline.size() - 1;
    edgeField = relation == null || lists == null ? NO_EDGE : lists.field(lists.columns() - 1);
  }

  static StoredAdjacency ofRelation(
      StoredRelation relation, @Nullable SortedLists lists, StoredNodes neighbours) {
    return new StoredAdjacency(relation, relation, lists, neighbours, List.of());
  }

  public int degree(int node, long version) {
    if (lists != null) {
      return lists.size(node, version);
    }
    return requireNonNull(relation).targetOf(node, version) == ReadTx.NONE ? 0 : 1;
  }

  /** The rows of the edges in a node's list. */
  public int[] edges(int node, Version reader) {
    if (relation == null) {
      throw new SchemaException(owner + " is a derived list, so it has no edges.");
    }
    int[] edges = new int[degree(node, reader.version)];
    if (lists == null) {
      Arrays.fill(edges, node);
    } else {
      ListCursor cursor = cursor(reader);
      cursor.seek(node);
      for (int i = 0; cursor.next(); i++) {
        edges[i] = cursor.intField(edgeField);
      }
    }
    return edges;
  }

  /** A cursor for the engine's own use, on lists that do not change while it walks them. */
  public ListCursor cursor(Version reader) {
    return new ListCursor(requireNonNull(lists), neighbourColumn, reader, false);
  }

  @Override
  public StoredNodes neighbours() {
    return neighbours;
  }

  @Override
  public int field(String field) {
    if (lists == null || !inline.contains(field)) {
      throw new SchemaException(
          "%s has no inline field %s. It has: %s.".formatted(owner, field, inline));
    }
    return lists.field(neighbourColumn + 1 + inline.indexOf(field));
  }

  @Override
  public String toString() {
    return owner.name();
  }
}
