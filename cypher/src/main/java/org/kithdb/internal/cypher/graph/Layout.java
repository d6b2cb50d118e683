package org.kithdb.internal.cypher.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.BlobText;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Scope;

/**
 * A database's tables and derived lists in one state of its schema. It holds no labels, types or
 * keys, so a new name leaves it as it is. See {@link Name} for those.
 */
public final class Layout {
  private static final Function<Schema, Layout> MAKER = Layout::new;

  public final Set<StoredNodes> tables;
  public final List<StoredRelation> relations;
  public final @Nullable SharedEdges sharedEdges;
  public final List<DerivedList> derivedLists;
  final BlobText text;

  /** The labels that have an index. */
  public final List<String> indexedLabels;

  private final Map<String, Adjacency> lists = new HashMap<>();
  private final @Nullable StoredTable[] byId;
  private final Map<Class<?>, Object> attachments = new ConcurrentHashMap<>();

  private Layout(Schema current) {
    var schema = (SchemaView) current;
    List<StoredNodes> nodes = schema.tables().stream().map(StoredNodes.class::cast).toList();
    tables = Collections.unmodifiableSet(new LinkedHashSet<>(nodes));
    text = new BlobText(schema.catalog().store());
    relations = schema.ownRelations();
    sharedEdges = schema.sharedEdges();
    derivedLists = schema.declarations(DerivedList.class);
    derivedLists.forEach(list -> lists.put(list.name(), schema.list(list.name())));
    indexedLabels =
        schema.declarations(IndexDeclaration.class).stream()
            .map(IndexDeclaration::scope)
            .filter(scope -> !scope.onEdges())
            .map(Scope::label)
            .distinct()
            .toList();
    List<StoredTable> all = new ArrayList<>(nodes);
    all.addAll(relations);
    if (sharedEdges != null) {
      all.add(sharedEdges);
    }
    byId = new StoredTable[all.stream().mapToInt(StoredTable::id).max().orElse(-1) + 1];
    all.forEach(table -> byId[table.id] = table);
  }

  public static Layout of(ReadTx tx) {
    return tx.schema().memo(MAKER);
  }

  /** A bound above every table's id. */
  public int idLimit() {
    return byId.length;
  }

  /** The table that an id points into, if it is any node's or edge's. */
  public @Nullable StoredTable findTable(long id) {
    int table = Ids.table(id);
    return id >= 0 && table < byId.length ? byId[table] : null;
  }

  public StoredTable table(long id) {
    return Objects.requireNonNull(byId[Ids.table(id)]);
  }

  public Adjacency list(DerivedList declaration) {
    return Objects.requireNonNull(lists.get(declaration.name()));
  }

  /** The one object of a class that lives as long as this layout, such as its plans. */
  public <T> T attachment(Class<T> kind, Supplier<T> maker) {
    Object kept = attachments.get(kind);
    return kind.cast(kept != null ? kept : attachments.computeIfAbsent(kind, _ -> maker.get()));
  }
}
