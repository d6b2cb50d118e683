package org.kithdb.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** A catalog as of a commit. */
public final class SchemaView implements Schema {
  private final Catalog catalog;
  private final LongSupplier commit;

  public SchemaView(Catalog catalog, LongSupplier commit) {
    this.catalog = catalog;
    this.commit = commit;
  }

  @Override
  public List<Declaration> declarations() {
    return catalog.declarations(commit.getAsLong());
  }

  @Override
  public List<NodeTable> tables() {
    return List.copyOf(catalog.tables.all(commit.getAsLong()));
  }

  @Override
  public StoredNodes table(String label) {
    return catalog.tables.get(label, commit.getAsLong(), "The schema has no node table");
  }

  @Override
  public Optional<NodeTable> findTable(String label) {
    return catalog.tables.find(label, commit.getAsLong()).map(NodeTable.class::cast);
  }

  @Override
  public List<Relation> relations() {
    return List.copyOf(catalog.relations.all(commit.getAsLong()));
  }

  @Override
  public StoredRelation relation(String sourceLabel, String type, String targetLabel) {
    var name = new StoredRelation.Name(sourceLabel, type, targetLabel);
    return catalog.relations.get(name, commit.getAsLong(), "The schema has no relation");
  }

  @Override
  public Optional<Relation> findRelation(String sourceLabel, String type, String targetLabel) {
    var name = new StoredRelation.Name(sourceLabel, type, targetLabel);
    return catalog.relations.find(name, commit.getAsLong()).map(Relation.class::cast);
  }

  @Override
  public StoredAdjacency list(String name) {
    return catalog.lists.get(name, commit.getAsLong(), "The schema has no derived list");
  }

  @Override
  public <T> T memo(Function<Schema, T> maker) {
    long at = commit.getAsLong();
    return catalog.memo(maker, at, () -> maker.apply(new SchemaView(catalog, () -> at)));
  }

  public boolean hasList(String name) {
    return catalog.lists.find(name, commit.getAsLong()).isPresent();
  }
}
