package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.schema.Column;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/**
 * A node table. It is named for the label that its nodes were made with, but it only says where
 * they lie: any of them may lose that label, and gain others.
 */
public final class StoredNodes extends StoredTable implements NodeTable {
  final SortedLists sharedOut;
  final SortedLists sharedIn;

  private final Names<StoredProperty> labels;
  private final List<StoredRelation> relations = new CopyOnWriteArrayList<>();

  /** The marks of the nodes that have lost the table's own label, once one has. */
  private volatile @Nullable StoredLabel unlabelled;

  private volatile boolean hasMarks;

  /** Not volatile: a reader began after it was set, or else goes by {@link #key(long)}. */
  private @Nullable PrimaryKey primaryKey;

  public StoredNodes(Catalog catalog, String label) {
    super(catalog, label);
    labels = new Names<>(catalog);
    sharedOut = SharedEdges.newLists(store, storageName("shared/out"));
    sharedIn = SharedEdges.newLists(store, storageName("shared/in"));
    catalog.tables.add(this);
    catalog.publish(this);
  }

  /** Makes a property of the role KEY its key. The caller adds the rows that exist. */
  public PrimaryKey addKey(StoredProperty property) {
    PrimaryKey before = primaryKey;
    var key = new PrimaryKey(store, this, property, before);
    primaryKey = key;
    catalog.onRollback(() -> primaryKey = before);
    property.watch(key);
    if (unlabelled != null) {
      unlabelled.marks().watch(key);
    }
    catalog.structureChanged();
    return key;
  }

  /** Stops keeping its key. The caller replaces the key's property, which ends it for readers. */
  public void dropKey() {
    PrimaryKey key = requireNonNull(key(Long.MAX_VALUE));
    key.property.unwatch(key);
    if (unlabelled != null) {
      unlabelled.marks().unwatch(key);
    }
  }

  /** Renames the label that it is named for. */
  public void rename(String label) {
    setName(label);
    catalog.tables.add(this);
  }

  /** Renames one of its extra labels. */
  public void renameLabel(StoredLabel label, String name) {
    label.marks().setName(name);
    labels.add(label.marks());
    catalog.labels.add(label.marks());
  }

  @Override
  public void drop() {
    relations.stream().filter(relation -> relation.isIn(catalog)).forEach(StoredRelation::drop);
    SharedEdges shared = catalog.sharedEdges(Long.MAX_VALUE);
    if (shared != null) {
      for (EdgeType type : catalog.edgeTypes.all(Long.MAX_VALUE)) {
        shared.forgetTriples(
            type,
            triple -> shared.sourceTable(triple) == this || shared.targetTable(triple) == this);
      }
    }
    if (key(Long.MAX_VALUE) != null) {
      dropKey();
    }
    labels.all(Long.MAX_VALUE).forEach(StoredProperty::drop);
    if (unlabelled != null) {
      unlabelled.marks().drop();
    }
    super.drop();
  }

  /** The primary key that a commit has, if any. */
  public @Nullable PrimaryKey key(long commit) {
    PrimaryKey key = primaryKey;
    while (key != null && !key.property.existsAt(commit)) {
      key = key.earlier;
    }
    return key;
  }

  @Override
  public Optional<Property> key() {
    return Optional.ofNullable(key(lastKnownCommit())).map(key -> key.property);
  }

  /** The primary key, which must be of this type. */
  public PrimaryKey keyOf(Type type, long commit) {
    PrimaryKey key = key(commit);
    if (key == null || key.property.type() != type) {
      throw new SchemaException(
          key == null
              ? this + " has no primary key."
              : "The key of %s is a %s, not a %s.".formatted(this, key.property.type(), type));
    }
    return key;
  }

  /** Names a node in a message. For the writer. */
  public String describe(int node) {
    PrimaryKey key = key(Long.MAX_VALUE);
    if (key != null && bearsOwnLabel(node, LATEST)) {
      return this + " " + key.property.get(node, LATEST);
    }
    boolean isNamed = !name().equals(UNLABELLED) && bearsOwnLabel(node, LATEST);
    return (isNamed ? this + " node " : "node ") + publicId(Ids.of(id, node), LATEST);
  }

  /**
   * Adds the marks of a label that it lacks. Those of {@link #UNLABELLED} are of the nodes that
   * have lost its own.
   *
   * @param declared whether it gets its column at once, and not when enough nodes bear it
   */
  public StoredLabel addLabel(String name, boolean declared) {
    hasMarks = true;
    var column = new Column(name, Type.BOOLEAN, false, !declared);
    var label =
        new StoredLabel(new StoredProperty(catalog, this, column, StoredProperty.Role.LABEL));
    if (name.equals(UNLABELLED)) {
      unlabelled = label;
      catalog.onRollback(() -> unlabelled = null);
      PrimaryKey key = key(Long.MAX_VALUE);
      if (key != null) {
        label.marks().watch(key);
      }
    } else {
      labels.add(label.marks());
      catalog.labels.add(label.marks());
    }
    catalog.namesChanged();
    return label;
  }

  /** Gives a label its column, which a handle reads fastest. */
  public void declareLabel(StoredLabel label) {
    if (label.marks().storage.packing() == null) {
      label.marks().storage.promote();
    }
    label.marks().makeStrict();
  }

  /** The marks of an extra label, or of the loss of its own for {@link #UNLABELLED}. */
  public @Nullable StoredLabel findLabel(String name, long commit) {
    if (name.equals(UNLABELLED)) {
      StoredLabel lost = unlabelled;
      return lost != null && lost.marks().existsAt(commit) ? lost : null;
    }
    StoredProperty marks = labels.find(name, commit);
    return marks == null ? null : new StoredLabel(marks);
  }

  /** Which of its nodes bear a label, or null if none ever has. */
  public @Nullable LabelPredicate labelPredicate(String name, long commit) {
    if (name.equals(UNLABELLED)) {
      return null;
    }
    if (name.equals(nameAt(commit))) {
      return new LabelPredicate(this, findLabel(UNLABELLED, commit), false);
    }
    StoredLabel label = findLabel(name, commit);
    return label == null ? null : new LabelPredicate(this, label, true);
  }

  /** As {@link #labelPredicate(String, long)}, as far as the calling thread may know. */
  public @Nullable LabelPredicate labelPredicate(String name) {
    return labelPredicate(name, lastKnownCommit());
  }

  /** The labels that its nodes may bear, with its own first. */
  public Stream<String> labelNames() {
    return Stream.concat(Stream.of(name()), labels().stream().map(Label::name))
        .filter(name -> !name.equals(UNLABELLED));
  }

  /** False only if all its nodes have just the label that it is named for. */
  public boolean hasMarks() {
    return hasMarks;
  }

  /** Whether a node has not lost the label that the table is named for. */
  public boolean bearsOwnLabel(int node, long version) {
    StoredLabel lost = unlabelled;
    return lost == null || !lost.marks().getBoolean(node, version);
  }

  /** The labels of a node that exists: the table's own, and then the others by age. */
  public List<String> labelsOf(int node, long commit, long version) {
    var marked = new ArrayList<StoredProperty>();
    forEachValue(
        node,
        commit,
        version,
        property -> {
          if (property.role == StoredProperty.Role.LABEL) {
            marked.add(property);
          }
        });
    marked.sort(Comparator.comparingInt(property -> property.id));
    return Stream.concat(
            bearsOwnLabel(node, version) ? Stream.of(this) : Stream.<Element>empty(),
            marked.stream())
        .map(label -> label.nameAt(commit))
        .filter(name -> !name.equals(UNLABELLED))
        .toList();
  }

  void attach(StoredRelation relation) {
    relations.add(relation);
    catalog.onRollback(relations::removeLast);
  }

  /** The relations with an end here, once each, whichever commits have them. */
  public List<StoredRelation> relations() {
    return relations;
  }

  /** The relation that a commit has from this table to another, if any. */
  public @Nullable StoredRelation findRelation(String type, StoredNodes target, long commit) {
    for (StoredRelation relation : relations) {
      if (relation.source() == this
          && relation.target() == target
          && relation.existsAt(commit)
          && relation.nameAt(commit).equals(type)) {
        return relation;
      }
    }
    return null;
  }

  /** What would declare it, as of a commit. */
  public Nodes declaration(long commit) {
    PrimaryKey key = key(commit);
    return new Nodes(
        nameAt(commit),
        key == null ? null : key.property.declaration(commit),
        plainColumns(properties(commit), commit),
        labels.all(commit).stream().map(marks -> marks.nameAt(commit)).toList());
  }

  static List<Column> plainColumns(List<StoredProperty> properties, long commit) {
    return properties.stream()
        .filter(property -> property.role == StoredProperty.Role.PLAIN)
        .map(property -> property.declaration(commit))
        .toList();
  }

  @Override
  public void check(long version, Faults faults) {
    checkRows(version, faults);
    PrimaryKey key = key(faults.commit);
    if (key != null) {
      key.check(version, faults);
    }
  }

  @Override
  public List<Label> labels() {
    return labels.all(lastKnownCommit()).stream().<Label>map(StoredLabel::new).toList();
  }

  @Override
  public StoredLabel label(String name) {
    return new StoredLabel(labels.get(name, lastKnownCommit(), this + " has no extra label"));
  }

  @Override
  public String toString() {
    return name().equals(UNLABELLED) ? "()" : name();
  }
}
