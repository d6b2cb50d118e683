package org.kithdb.internal.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Drop;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** A catalog as of a commit. Beyond {@link Schema}, it resolves names across all tables. */
public final class SchemaView implements Schema {
  private final Catalog catalog;
  private final LongSupplier commit;
  private final Catalog.LatestReader reader;

  public SchemaView(Catalog catalog, LongSupplier commit) {
    this(catalog, commit, catalog::readLatest);
  }

  /**
   * The schema of a transaction. While that runs, the triples of shared edges are those it sees.
   */
  public SchemaView(Catalog catalog, LongSupplier commit, Version tx) {
    this(
        catalog,
        commit,
        new Catalog.LatestReader() {
          @Override
          public <T> T read(LongFunction<T> atVersion) {
            long version = tx.version;
            return version >= 0 ? atVersion.apply(version) : catalog.readLatest(atVersion);
          }
        });
  }

  /** {@code reader} reads the triples of shared edges. */
  public SchemaView(Catalog catalog, LongSupplier commit, Catalog.LatestReader reader) {
    this.catalog = catalog;
    this.commit = commit;
    this.reader = reader;
  }

  private <T> T read(LongFunction<T> atVersion) {
    return reader.read(atVersion);
  }

  private long at() {
    return commit.getAsLong();
  }

  /** See {@link Catalog#graphId}. */
  public UUID graphId() {
    return catalog.graphId();
  }

  /** Something that stays the same object until a table, an index or a declaration changes. */
  public Object structure() {
    return catalog.structureAt(at());
  }

  /** As {@link #structure}, but also changes with every new property, label or edge type. */
  public Object names() {
    return catalog.namesAt(at());
  }

  /** Its cost grows with the number of names. */
  @Override
  public List<Declaration> declarations() {
    long at = at();
    var all = new ArrayList<Declaration>();
    catalog.tables.all(at).forEach(table -> all.add(table.declaration(at)));
    ownRelations().forEach(relation -> all.add(relation.declaration(at)));
    all.addAll(declarations(Declaration.class));
    return List.copyOf(all);
  }

  /** The declarations of one class among those of indexes, constraints and derived data. */
  public <T> List<T> declarations(Class<T> kind) {
    return catalog.elements(Declared.class, at()).stream()
        .map(Declared::declaration)
        .filter(declaration -> kind.isInstance(declaration) && !(declaration instanceof Drop))
        .map(kind::cast)
        .toList();
  }

  @Override
  public List<NodeTable> tables() {
    return List.copyOf(catalog.elements(StoredNodes.class, at()));
  }

  @Override
  public StoredNodes table(String label) {
    return catalog.tables.get(label, at(), "The schema has no node table");
  }

  @Override
  public Optional<NodeTable> findTable(String label) {
    return Optional.ofNullable(catalog.tables.find(label, at()));
  }

  /** A predicate for each table in which a node has ever had a label, with its own table first. */
  public List<LabelPredicate> labelled(String label) {
    long at = at();
    StoredNodes own = catalog.tables.find(label, at);
    List<LabelPredicate> predicates = new ArrayList<>();
    LabelPredicate ownLabel = own == null ? null : own.labelPredicate(label, at);
    if (ownLabel != null) {
      predicates.add(ownLabel);
    }
    for (StoredProperty marks : catalog.labels.named(label, at)) {
      predicates.add(new LabelPredicate((StoredNodes) marks.table(), new StoredLabel(marks), true));
    }
    return Collections.unmodifiableList(predicates);
  }

  /** Whether a node has ever had a label. */
  public boolean hasLabel(String label) {
    return catalog.tables.find(label, at()) != null || catalog.labels.first(label, at()) != null;
  }

  /** Whether any table has a property of this name. */
  public boolean hasKey(String key) {
    return catalog.properties.first(key, at()) != null;
  }

  /** What it is a view of. */
  public Catalog catalog() {
    return catalog;
  }

  /** The property of this name in each table, of nodes or of edges, that has one. */
  public List<StoredProperty> propertiesNamed(String key) {
    return catalog.properties.named(key, at());
  }

  /** Every label that a node has ever had, in no order. */
  public Stream<String> labelNames() {
    long at = at();
    return Stream.concat(
            catalog.tables.all(at).stream().map(table -> table.nameAt(at)),
            catalog.labels.names(at))
        .filter(name -> !name.equals(NodeTable.UNLABELLED))
        .distinct();
  }

  /** Every property's name, in no order. */
  public Stream<String> keyNames() {
    return catalog.properties.names(at());
  }

  /** Every edge type, in no order. */
  public Stream<String> typeNames() {
    long at = at();
    return Stream.concat(catalog.relations.names(at), catalog.edgeTypes.names(at)).distinct();
  }

  /** The relations that have tables of their own. All other edges are {@link #sharedEdges}. */
  public List<StoredRelation> ownRelations() {
    return catalog.elements(StoredRelation.class, at());
  }

  /** Those of one type. */
  public List<StoredRelation> ownRelations(String type) {
    return catalog.relations.named(type, at());
  }

  public @Nullable SharedEdges sharedEdges() {
    return catalog.sharedEdges(at());
  }

  /** A type, if any of the {@link #sharedEdges} has ever had it. */
  public @Nullable EdgeType sharedType(String name) {
    return catalog.edgeTypes.find(name, at());
  }

  public List<EdgeType> sharedTypes() {
    return catalog.edgeTypes.all(at());
  }

  /** With a view for each triple of shared edges, of which there may be as many as edges. */
  @Override
  public List<Relation> relations() {
    long at = at();
    var all = new ArrayList<Relation>(ownRelations());
    SharedEdges shared = catalog.sharedEdges(at);
    if (shared != null) {
      List<EdgeType> types = sharedTypes();
      read(
              version ->
                  types.stream()
                      .flatMapToLong(type -> Arrays.stream(shared.triples(type, version)))
                      .mapToObj(triple -> new RelationView(catalog, shared, triple))
                      .toList())
          .stream()
          .filter(view -> view.source().existsAt(at) && view.target().existsAt(at))
          .filter(view -> view.moved(catalog, at) == null)
          .forEach(all::add);
    }
    return List.copyOf(all);
  }

  @Override
  public Relation relation(String sourceLabel, String type, String targetLabel) {
    return findRelation(sourceLabel, type, targetLabel)
        .orElseThrow(() -> noRelation(sourceLabel, type, targetLabel));
  }

  /** As {@link #relation}, for one that must have a table of its own. */
  public StoredRelation ownRelation(String sourceLabel, String type, String targetLabel) {
    if (findRelation(sourceLabel, type, targetLabel).orElse(null) instanceof StoredRelation own) {
      return own;
    }
    throw noRelation(sourceLabel, type, targetLabel);
  }

  private SchemaException noRelation(String source, String type, String target) {
    return Names.unknown(
        "The schema has no relation %s-%s-%s".formatted(source, type, target), ownRelations());
  }

  @Override
  public Optional<Relation> findRelation(String sourceLabel, String type, String targetLabel) {
    long at = at();
    StoredNodes source = catalog.tables.find(sourceLabel, at);
    StoredNodes target = catalog.tables.find(targetLabel, at);
    if (source == null || target == null) {
      return Optional.empty();
    }
    StoredRelation own = source.findRelation(type, target, at);
    SharedEdges shared = catalog.sharedEdges(at);
    EdgeType sharedType = catalog.edgeTypes.find(type, at);
    if (own != null || shared == null || sharedType == null) {
      return Optional.ofNullable(own);
    }
    long triple = SharedEdges.triple(source.id, sharedType, target.id);
    return read(version -> shared.hasHad(triple, version))
        ? Optional.of(new RelationView(catalog, shared, triple))
        : Optional.empty();
  }

  @Override
  public StoredAdjacency list(String name) {
    return catalog.lists.get(name, at(), "The schema has no derived list").adjacency;
  }

  public boolean hasList(String name) {
    return catalog.lists.find(name, at()) != null;
  }

  @Override
  public <T> T memo(Function<Schema, T> maker) {
    long at = at();
    return catalog.memo(maker, at, () -> maker.apply(new SchemaView(catalog, () -> at, reader)));
  }
}
