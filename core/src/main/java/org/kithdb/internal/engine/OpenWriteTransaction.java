package org.kithdb.internal.engine;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.Scratch;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.disk.ScratchSpace;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.index.ConstraintChecker;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.WriteTransaction;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/**
 * A writer whose end is in the user's hands: each call passes through its {@link WriteGuard}. The
 * nodes and edges that it gives read through it, so they are guarded too.
 */
final class OpenWriteTransaction implements OpenWriteTx, GraphWriter {
  private final WriteGuard guard;
  private final WriteTransaction tx;

  OpenWriteTransaction(WriteGuard guard, WriteTransaction tx) {
    this.guard = guard;
    this.tx = tx;
  }

  @Override
  public void commit() {
    guard.commit();
  }

  @Override
  public void rollback() {
    guard.rollBack();
  }

  @Override
  public void close() {
    guard.rollBack();
  }

  @Override
  public void cancel() {
    guard.cancel();
  }

  @Override
  public EdgeCursor cursor(Adjacency adjacency) {
    return new GuardedCursor(guard, guard.call(() -> tx.cursor(adjacency)));
  }

  @Override
  public @Nullable StoredTable findTable(long id) {
    return guard.call(() -> tx.findTable(id));
  }

  @Override
  public ScratchSpace scratch() {
    return guard.call(tx::scratch);
  }

  @Override
  public int scanThreads() {
    return guard.call(tx::scanThreads);
  }

  @Override
  public SchemaView schema() {
    return guard.call(tx::schema);
  }

  @Override
  public long commitNumber() {
    return guard.call(tx::commitNumber);
  }

  @Override
  public int count(Table table) {
    return guard.call(() -> tx.count(table));
  }

  @Override
  public int rowLimit(Table table) {
    return guard.call(() -> tx.rowLimit(table));
  }

  @Override
  public boolean exists(Table table, int row) {
    return guard.call(() -> tx.exists(table, row));
  }

  @Override
  public int find(NodeTable table, long key) {
    return guard.call(() -> tx.find(table, key));
  }

  @Override
  public int find(NodeTable table, String key) {
    return guard.call(() -> tx.find(table, key));
  }

  @Override
  public int[] findAll(Property property, Object value) {
    return guard.call(() -> tx.findAll(property, value));
  }

  @Override
  public int[] findBetween(Property property, @Nullable Object min, @Nullable Object max) {
    return guard.call(() -> tx.findBetween(property, min, max));
  }

  @Override
  public @Nullable Object get(Property property, int row) {
    return guard.call(() -> tx.get(property, row));
  }

  @Override
  public boolean isNull(Property property, int row) {
    return guard.call(() -> tx.isNull(property, row));
  }

  @Override
  public boolean getBoolean(Property property, int row) {
    return guard.call(() -> tx.getBoolean(property, row));
  }

  @Override
  public int getInt(Property property, int row) {
    return guard.call(() -> tx.getInt(property, row));
  }

  @Override
  public long getLong(Property property, int row) {
    return guard.call(() -> tx.getLong(property, row));
  }

  @Override
  public double getDouble(Property property, int row) {
    return guard.call(() -> tx.getDouble(property, row));
  }

  @Override
  public @Nullable String getString(Property property, int row) {
    return guard.call(() -> tx.getString(property, row));
  }

  @Override
  public boolean hasLabel(Label label, int node) {
    return guard.call(() -> tx.hasLabel(label, node));
  }

  @Override
  public int source(Relation relation, int edge) {
    return guard.call(() -> tx.source(relation, edge));
  }

  @Override
  public int target(Relation relation, int edge) {
    return guard.call(() -> tx.target(relation, edge));
  }

  @Override
  public int findEdge(Relation relation, int source, int target) {
    return guard.call(() -> tx.findEdge(relation, source, target));
  }

  @Override
  public int degree(Adjacency adjacency, int node) {
    return guard.call(() -> tx.degree(adjacency, node));
  }

  @Override
  public int[] edges(Adjacency adjacency, int node) {
    return guard.call(() -> tx.edges(adjacency, node));
  }

  @Override
  public <W extends ScanWorker> List<W> scan(int size, Function<? super ReadTx, W> newWorker) {
    return guard.call(() -> tx.scan(size, newWorker));
  }

  @Override
  public <T> T borrow(Scratch<T> kind) {
    return guard.call(() -> tx.borrow(kind));
  }

  @Override
  public void declare(Iterable<? extends Declaration> declarations) {
    guard.run(() -> tx.declare(declarations));
  }

  @Override
  public void declare(Declaration... declarations) {
    guard.run(() -> tx.declare(declarations));
  }

  @Override
  public int addNode(NodeTable table) {
    return guard.call(() -> tx.addNode(table));
  }

  @Override
  public int addNode(NodeTable table, long key) {
    return guard.call(() -> tx.addNode(table, key));
  }

  @Override
  public int addNode(NodeTable table, String key) {
    return guard.call(() -> tx.addNode(table, key));
  }

  @Override
  public boolean deleteNode(NodeTable table, int node) {
    return guard.call(() -> tx.deleteNode(table, node));
  }

  @Override
  public int addEdge(Relation relation, int source, int target) {
    return guard.call(() -> tx.addEdge(relation, source, target));
  }

  @Override
  public boolean deleteEdge(Relation relation, int edge) {
    return guard.call(() -> tx.deleteEdge(relation, edge));
  }

  @Override
  public void set(Property property, int row, @Nullable Object value) {
    guard.run(() -> tx.set(property, row, value));
  }

  @Override
  public void setInt(Property property, int row, int value) {
    guard.run(() -> tx.setInt(property, row, value));
  }

  @Override
  public void setLong(Property property, int row, long value) {
    guard.run(() -> tx.setLong(property, row, value));
  }

  @Override
  public void setLabel(Label label, int node, boolean present) {
    guard.run(() -> tx.setLabel(label, node, present));
  }

  @Override
  public <T extends @Nullable Object> T atVersion(Function<Version, T> read) {
    return guard.call(() -> tx.atVersion(read));
  }

  @Override
  public long idOf(StoredTable table, int row) {
    return guard.call(() -> tx.idOf(table, row));
  }

  @Override
  public long publicId(long id) {
    return guard.call(() -> tx.publicId(id));
  }

  @Override
  public long resolve(long publicId) {
    return guard.call(() -> tx.resolve(publicId));
  }

  @Override
  public boolean isPacked(StoredProperty property) {
    return guard.call(() -> tx.isPacked(property));
  }

  @Override
  public void visitSharedEdges(
      long node,
      boolean outward,
      @Nullable EdgeType type,
      long neighbour,
      SharedEdges.Visitor visitor) {
    guard.run(() -> tx.visitSharedEdges(node, outward, type, neighbour, visitor));
  }

  @Override
  public ConstraintChecker.Statement beginStatement() {
    return guard.call(tx::beginStatement);
  }

  @Override
  public void checkStatement() {
    guard.run(tx::checkStatement);
  }

  @Override
  public Catalog catalog() {
    return guard.call(tx::catalog);
  }

  @Override
  public StoredProperty propertyFor(StoredTable table, String name) {
    return guard.call(() -> tx.propertyFor(table, name));
  }

  @Override
  public StoredLabel labelFor(StoredNodes table, String name) {
    return guard.call(() -> tx.labelFor(table, name));
  }

  @Override
  public long addSharedEdge(long source, String type, long target) {
    return guard.call(() -> tx.addSharedEdge(source, type, target));
  }

  @Override
  public boolean delete(long id) {
    return guard.call(() -> tx.delete(id));
  }
}
