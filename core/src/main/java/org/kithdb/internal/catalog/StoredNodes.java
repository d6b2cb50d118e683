package org.kithdb.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Column;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** A node table. */
public final class StoredNodes extends StoredTable implements NodeTable {
  public final @Nullable PrimaryKey primaryKey;

  private final String label;
  private final Names<StoredLabel> labels;
  private final List<StoredRelation> relations = new CopyOnWriteArrayList<>();

  public StoredNodes(Catalog catalog, String label, @Nullable Column key) {
    super(catalog);
    this.label = label;
    labels = new Names<>(catalog);
    primaryKey =
        key == null
            ? null
            : new PrimaryKey(store, storageName("keys"), addProperty(key, StoredProperty.Role.KEY));
    catalog.tables.add(label, this);
    catalog.publish(this);
  }

  /** The primary key, which must be of this type. */
  public PrimaryKey keyOf(Type type) {
    if (primaryKey == null || primaryKey.property.type() != type) {
      throw new SchemaException(
          primaryKey == null
              ? label + " has no primary key."
              : "The key of %s is a %s, not a %s."
                  .formatted(label, primaryKey.property.type(), type));
    }
    return primaryKey;
  }

  /** Names a node in a message. For the writer. */
  public String describe(int node) {
    if (primaryKey != null) {
      return label + " " + primaryKey.property.get(node, Version.LATEST);
    }
    return (label.equals(UNLABELLED) ? "node " : label + " node ") + idOf(node);
  }

  public void addLabel(String name) {
    var column = new Column(name, Type.BOOLEAN, false);
    labels.add(name, new StoredLabel(catalog, this, addColumn(column, StoredProperty.Role.LABEL)));
  }

  public boolean hasLabel(String name) {
    return labels.find(name, catalog.horizon()).isPresent();
  }

  /** Which of its nodes bear a label, or null if none ever has. */
  public @Nullable LabelPredicate labelPredicate(String name) {
    if (name.equals(UNLABELLED)) {
      return null;
    }
    // The extra label UNLABELLED marks the nodes whose main label was removed.
    boolean isMain = name.equals(label);
    StoredLabel bit = labels.find(isMain ? UNLABELLED : name, catalog.horizon()).orElse(null);
    return bit == null && !isMain ? null : new LabelPredicate(bit, !isMain);
  }

  /** The labels that its nodes may bear, with its own first. */
  public Stream<String> labelNames() {
    return Stream.concat(Stream.of(label), labels().stream().map(Label::name))
        .filter(name -> !name.equals(UNLABELLED))
        .distinct();
  }

  public boolean bearsMainLabel(int node, long version) {
    LabelPredicate main = labelPredicate(label);
    return main == null || main.test(node, version);
  }

  void attach(StoredRelation relation) {
    relations.add(relation);
    catalog.onRollback(relations::removeLast);
  }

  /** The relations with an end here, once each, whichever commit declared them. */
  public List<StoredRelation> relations() {
    return relations;
  }

  @Override
  public void check(long version, Faults faults) {
    rows.check(this, version, faults);
    if (primaryKey != null) {
      faults.expectEqual(
          this, "the number of keys", primaryKey.table.size(version), count(version));
      for (int row = 0, limit = rowLimit(version); row < limit; row++) {
        if (exists(row, version) && primaryKey.findKeyOf(row, version) != row) {
          faults.add(
              this,
              "the key "
                  + primaryKey.property.get(row, version)
                  + " does not lead to its row, "
                  + row);
        }
      }
    }
  }

  @Override
  public String name() {
    return label;
  }

  @Override
  public Optional<Property> key() {
    return primaryKey == null ? Optional.empty() : Optional.of(primaryKey.property);
  }

  @Override
  public List<Label> labels() {
    return List.copyOf(labels.all(catalog.horizon()));
  }

  @Override
  public StoredLabel label(String name) {
    return labels.get(name, catalog.horizon(), this + " has no extra label");
  }
}
