package org.kithdb.internal.cypher.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;
import org.kithdb.schema.Unique;

/** One state of a database's schema, arranged by table id. A declaration makes a new one. */
public final class Layout {
  private static final Function<Schema, Layout> MAKER = Layout::new;

  public final List<NodeTable> tables;
  public final List<Relation> relations;
  public final List<Declaration> declarations;
  public final List<IndexDeclaration> indexes;
  private final Set<Property> indexed = new HashSet<>();
  private final Map<String, Adjacency> lists = new HashMap<>();
  private final @Nullable Table[] byId;
  private final Map<String, @Nullable Property[]> properties = new ConcurrentHashMap<>();
  private final Map<String, @Nullable LabelPredicate[]> labelPredicates = new ConcurrentHashMap<>();
  private final Map<Class<?>, Object> attachments = new ConcurrentHashMap<>();

  private Layout(Schema schema) {
    tables = schema.tables();
    relations = schema.relations();
    declarations = schema.declarations();
    for (Declaration declaration : declarations) {
      if (declaration instanceof DerivedList list) {
        lists.put(list.name(), schema.list(list.name()));
      }
    }
    List<Table> all = Stream.<Table>concat(tables.stream(), relations.stream()).toList();
    byId = new Table[all.stream().mapToInt(Table::id).max().orElse(-1) + 1];
    for (Table table : all) {
      byId[table.id()] = table;
      for (Property property : table.properties()) {
        properties.computeIfAbsent(property.name(), _ -> new Property[byId.length])[table.id()] =
            property;
      }
    }
    tables.forEach(this::addLabels);
    indexes =
        declarations.stream()
            .filter(IndexDeclaration.class::isInstance)
            .map(IndexDeclaration.class::cast)
            .toList();
    indexes.forEach(this::addIndexed);
  }

  private void addIndexed(IndexDeclaration index) {
    @Nullable LabelPredicate[] nodes = labelPredicates(index.label());
    for (Property property : properties(index.property())) {
      if (property != null && nodes[property.table().id()] != null) {
        indexed.add(property);
      }
    }
  }

  public static Layout of(ReadTx tx) {
    return tx.schema().memo(MAKER);
  }

  private void addLabels(NodeTable table) {
    var stored = (StoredNodes) table;
    for (String label : stored.labelNames().toList()) {
      labelPredicates.computeIfAbsent(label, _ -> new LabelPredicate[byId.length])[table.id()] =
          stored.labelPredicate(label);
    }
  }

  /** A bound above every table's id. */
  public int idLimit() {
    return byId.length;
  }

  /** The table that an id points into, if it is any node's or edge's. */
  public @Nullable Table findTable(long id) {
    int table = Ids.table(id);
    return table >= 0 && table < byId.length ? byId[table] : null;
  }

  public Table table(long id) {
    return Objects.requireNonNull(byId[Ids.table(id)]);
  }

  public Adjacency list(DerivedList declaration) {
    return Objects.requireNonNull(lists.get(declaration.name()));
  }

  /** The property of this name, by table id. Callers must not change the array. */
  public @Nullable Property[] properties(String key) {
    @Nullable Property[] found = properties.get(key);
    return found != null ? found : new Property[byId.length];
  }

  /** The nodes with this label, by table id. Callers must not change the array. */
  public @Nullable LabelPredicate[] labelPredicates(String label) {
    @Nullable LabelPredicate[] found = labelPredicates.get(label);
    return found != null ? found : new LabelPredicate[byId.length];
  }

  public Set<String> keys() {
    return properties.keySet();
  }

  public Set<String> labels() {
    return labelPredicates.keySet();
  }

  /** Whether a property is a key or has an index. */
  public boolean isIndexed(Property property) {
    return isKey(property) || indexed.contains(property);
  }

  /** Whether no two of a table's nodes share a value. */
  public boolean isUnique(Property property) {
    return isKey(property)
        || declarations.stream()
            .anyMatch(
                it ->
                    it instanceof Unique unique
                        && property.table() instanceof NodeTable table
                        && unique.label().equals(table.name())
                        && unique.property().equals(property.name()));
  }

  public static boolean isKey(Property property) {
    return property.table() instanceof NodeTable table
        && table.key().filter(property::equals).isPresent();
  }

  /** The one object of a class that lives as long as this layout, such as its plans. */
  public <T> T attachment(Class<T> kind, Supplier<T> maker) {
    Object kept = attachments.get(kind);
    return kind.cast(kept != null ? kept : attachments.computeIfAbsent(kind, _ -> maker.get()));
  }
}
