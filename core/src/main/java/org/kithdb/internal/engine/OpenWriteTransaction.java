package org.kithdb.internal.engine;

import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Edge;
import org.kithdb.EdgeCursor;
import org.kithdb.Entity;
import org.kithdb.Hit;
import org.kithdb.Node;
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
import org.kithdb.internal.tx.Workspace;
import org.kithdb.internal.tx.WriteTransaction;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/**
 * A writer whose end is in the user's hands. Its public calls are steps, which a replay repeats.
 * Those that hand out what belongs to one turn pin it: the commit's number, a scan's view, a
 * declaration, and all of the engine's own interface.
 */
final class OpenWriteTransaction implements OpenWriteTx, GraphWriter {
  private final JournaledCalls calls;
  private final Catalog catalog;

  /** Its own, since a loan outlasts a turn. */
  private @Nullable Workspace workspace;

  /** The commit whose schema it has last been shown, which is what it shows after its end. */
  private long schemaCommit;

  OpenWriteTransaction(JournaledCalls calls, Catalog catalog) {
    this.calls = calls;
    this.catalog = catalog;
  }

  @Override
  public void commit() {
    calls.writer.commit();
  }

  @Override
  public void rollback() {
    calls.writer.close();
  }

  @Override
  public void close() {
    calls.writer.close();
  }

  @Override
  public void cancel() {
    calls.writer.cancel();
  }

  @Override
  public EdgeCursor cursor(Adjacency adjacency) {
    return new JournaledCursor(calls, calls.open(true, (tx, _) -> tx.cursor(adjacency), _ -> true));
  }

  @Override
  public @Nullable StoredTable findTable(long id) {
    return calls.writer.pinned(tx -> tx.findTable(id));
  }

  @Override
  public ScratchSpace scratch() {
    return calls.writer.pinned(tx -> tx.scratch());
  }

  @Override
  public int scanThreads() {
    return calls.writer.pinned(tx -> tx.scanThreads());
  }

  @Override
  public SchemaView schema() {
    resolveSchema();
    return new SchemaView(
        catalog,
        this::schemaCommit,
        new Catalog.LatestReader() {
          @Override
          public <T> T read(LongFunction<T> atVersion) {
            return calls.writer.isOpen()
                ? calls.ask(tx -> tx.atVersion(reader -> atVersion.apply(reader.version)))
                : catalog.readLatest(atVersion);
          }
        });
  }

  private long schemaCommit() {
    if (calls.writer.isOpen()) {
      resolveSchema();
    }
    return schemaCommit;
  }

  /** While it may be parked, its commit's number may go to another, with other declarations. */
  private void resolveSchema() {
    long[] commit = new long[1];
    Object _ =
        calls.handle(
            tx -> {
              commit[0] = tx.commitNumber() - (calls.writer.isParkable() ? 1 : 0);
              return tx.schema().names();
            });
    schemaCommit = commit[0];
  }

  @Override
  public long commitNumber() {
    return calls.writer.pinned(tx -> tx.commitNumber());
  }

  @Override
  public int count(Table table) {
    return calls.ask(tx -> tx.count(table));
  }

  @Override
  public int rowLimit(Table table) {
    return calls.ask(tx -> tx.rowLimit(table));
  }

  @Override
  public boolean exists(Table table, int row) {
    return calls.ask(tx -> tx.exists(table, row));
  }

  @Override
  public int find(NodeTable table, long key) {
    return calls.ask(tx -> tx.find(table, key));
  }

  @Override
  public int find(NodeTable table, String key) {
    return calls.askWith(key, (tx, _) -> tx.find(table, key));
  }

  @Override
  public int[] findAll(Property property, Object value) {
    return calls.askWith(value, (tx, kept) -> tx.findAll(property, kept));
  }

  @Override
  public int[] findBetween(Property property, @Nullable Object min, @Nullable Object max) {
    return calls.askWith(
        Arrays.<@Nullable Object>asList(min, max),
        (tx, kept) -> tx.findBetween(property, kept.get(0), kept.get(1)));
  }

  @Override
  public @Nullable Object get(Property property, int row) {
    return calls.ask(tx -> tx.get(property, row));
  }

  @Override
  public boolean isNull(Property property, int row) {
    return calls.ask(tx -> tx.isNull(property, row));
  }

  @Override
  public boolean getBoolean(Property property, int row) {
    return calls.ask(tx -> tx.getBoolean(property, row));
  }

  @Override
  public int getInt(Property property, int row) {
    return calls.ask(tx -> tx.getInt(property, row));
  }

  @Override
  public long getLong(Property property, int row) {
    return calls.ask(tx -> tx.getLong(property, row));
  }

  @Override
  public double getDouble(Property property, int row) {
    return calls.ask(tx -> tx.getDouble(property, row));
  }

  @Override
  public @Nullable String getString(Property property, int row) {
    return calls.ask(tx -> tx.getString(property, row));
  }

  @Override
  public boolean hasLabel(Label label, int node) {
    return calls.ask(tx -> tx.hasLabel(label, node));
  }

  @Override
  public int source(Relation relation, int edge) {
    return calls.ask(tx -> tx.source(relation, edge));
  }

  @Override
  public int target(Relation relation, int edge) {
    return calls.ask(tx -> tx.target(relation, edge));
  }

  @Override
  public int findEdge(Relation relation, int source, int target) {
    return calls.ask(tx -> tx.findEdge(relation, source, target));
  }

  @Override
  public int degree(Adjacency adjacency, int node) {
    return calls.ask(tx -> tx.degree(adjacency, node));
  }

  @Override
  public int[] edges(Adjacency adjacency, int node) {
    return calls.ask(tx -> tx.edges(adjacency, node));
  }

  @Override
  public <W extends ScanWorker> List<W> scan(int size, Function<? super ReadTx, W> newWorker) {
    return calls.writer.pinned(tx -> tx.scan(size, newWorker));
  }

  @Override
  public <T> T borrow(Scratch<T> kind) {
    calls.tell(_ -> {});
    if (workspace == null) {
      workspace = new Workspace();
    }
    return workspace.borrow(kind);
  }

  @Override
  public void declare(Iterable<? extends Declaration> declarations) {
    pinned(tx -> tx.declare(declarations));
  }

  @Override
  public void declare(Declaration... declarations) {
    pinned(tx -> tx.declare(declarations));
  }

  @Override
  public int addNode(NodeTable table) {
    return calls.ask(tx -> tx.addNode(table));
  }

  @Override
  public int addNode(NodeTable table, long key) {
    return calls.ask(tx -> tx.addNode(table, key));
  }

  @Override
  public int addNode(NodeTable table, String key) {
    return calls.askWith(key, (tx, _) -> tx.addNode(table, key));
  }

  @Override
  public boolean deleteNode(NodeTable table, int node) {
    return calls.ask(tx -> tx.deleteNode(table, node));
  }

  @Override
  public int addEdge(Relation relation, int source, int target) {
    return calls.ask(tx -> tx.addEdge(relation, source, target));
  }

  @Override
  public boolean deleteEdge(Relation relation, int edge) {
    return calls.ask(tx -> tx.deleteEdge(relation, edge));
  }

  @Override
  public void set(Property property, int row, @Nullable Object value) {
    calls.tellWith(value, (tx, kept) -> tx.set(property, row, kept));
  }

  @Override
  public void setInt(Property property, int row, int value) {
    calls.tell(tx -> tx.setInt(property, row, value));
  }

  @Override
  public void setLong(Property property, int row, long value) {
    calls.tell(tx -> tx.setLong(property, row, value));
  }

  @Override
  public void setLabel(Label label, int node, boolean present) {
    calls.tell(tx -> tx.setLabel(label, node, present));
  }

  @Override
  public <T extends @Nullable Object> T atVersion(Function<Version, T> read) {
    return calls.writer.pinned(tx -> tx.atVersion(read));
  }

  @Override
  public long idOf(StoredTable table, int row) {
    return calls.writer.pinned(tx -> tx.idOf(table, row));
  }

  @Override
  public long publicId(long id) {
    return calls.writer.pinned(tx -> tx.publicId(id));
  }

  @Override
  public long resolve(long publicId) {
    return calls.writer.pinned(tx -> tx.resolve(publicId));
  }

  @Override
  public boolean isPacked(StoredProperty property) {
    return calls.writer.pinned(tx -> tx.isPacked(property));
  }

  @Override
  public void visitSharedEdges(
      long node,
      boolean outward,
      @Nullable EdgeType type,
      long neighbour,
      SharedEdges.Visitor visitor) {
    pinned(tx -> tx.visitSharedEdges(node, outward, type, neighbour, visitor));
  }

  @Override
  public ConstraintChecker.Statement beginStatement() {
    return calls.writer.pinned(tx -> tx.beginStatement());
  }

  @Override
  public void checkStatement() {
    pinned(tx -> tx.checkStatement());
  }

  @Override
  public Catalog catalog() {
    return calls.writer.pinned(tx -> tx.catalog());
  }

  @Override
  public StoredProperty propertyFor(StoredTable table, String name) {
    return calls.writer.pinned(tx -> tx.propertyFor(table, name));
  }

  @Override
  public StoredLabel labelFor(StoredNodes table, String name) {
    return calls.writer.pinned(tx -> tx.labelFor(table, name));
  }

  @Override
  public long addSharedEdge(long source, String type, long target) {
    return calls.writer.pinned(tx -> tx.addSharedEdge(source, type, target));
  }

  @Override
  public boolean delete(long id) {
    return calls.writer.pinned(tx -> tx.delete(id));
  }

  @Override
  public Optional<Node> node(long id) {
    return first(JournaledEntity.nodes(calls, id, (tx, _) -> tx.node(id).stream().toList()));
  }

  @Override
  public Optional<Edge> edge(long id) {
    return first(JournaledEntity.edges(calls, id, (tx, _) -> tx.edge(id).stream().toList()));
  }

  @Override
  public Stream<Node> nodes(String label) {
    Supplier<Iterator<Node>> all =
        calls.open(label, (tx, _) -> tx.nodes(label).iterator(), _ -> true);
    return Stream.generate(
            () ->
                JournaledEntity.nodes(
                    calls,
                    true,
                    (_, _) -> all.get().hasNext() ? List.of(all.get().next()) : List.of()))
        .takeWhile(next -> !next.isEmpty())
        .map(List::getFirst);
  }

  @Override
  public Optional<Node> findNode(String label, Object key) {
    return first(
        JournaledEntity.nodes(
            calls, key, (tx, kept) -> tx.findNode(label, kept).stream().toList()));
  }

  @Override
  public List<Node> findNodes(String label, String property, Object value) {
    return JournaledEntity.nodes(calls, value, (tx, kept) -> tx.findNodes(label, property, kept));
  }

  @Override
  public List<Node> findNodesBetween(
      String label, String property, @Nullable Object min, @Nullable Object max) {
    return JournaledEntity.nodes(
        calls,
        Arrays.<@Nullable Object>asList(min, max),
        (tx, kept) -> tx.findNodesBetween(label, property, kept.get(0), kept.get(1)));
  }

  @Override
  public List<Hit> searchText(String index, String query, int limit) {
    return hits(query, (tx, _) -> tx.searchText(index, query, limit));
  }

  @Override
  public List<Hit> searchVectors(String index, float[] vector, int limit) {
    return hits(vector, (tx, kept) -> tx.searchVectors(index, kept, limit));
  }

  @Override
  public List<Hit> searchVectors(
      String index, float[] vector, int limit, Collection<? extends Entity> among) {
    List<Entity> candidates = List.copyOf(among);
    return hits(
        vector,
        (tx, kept) ->
            tx.searchVectors(index, kept, limit, candidates.stream().map(this::live).toList()));
  }

  @Override
  public QueryResult query(String text, Map<String, ? extends @Nullable Object> parameters) {
    return queryAsOneStep(parameters, (tx, kept) -> tx.query(text, kept));
  }

  @Override
  public <P> QueryResult queryAsOneStep(
      P parameters, BiFunction<ReadTx, P, QueryResult> statement) {
    return calls.query(parameters, statement);
  }

  @Override
  public Node createNode(String label, Map<String, ?> properties) {
    return JournaledEntity.nodes(
            calls, properties, (tx, kept) -> List.of(tx.createNode(label, kept)))
        .getFirst();
  }

  @Override
  public Edge createEdge(Node source, String type, Node target, Map<String, ?> properties) {
    return JournaledEntity.edges(
            calls,
            properties,
            (tx, kept) -> List.of(tx.createEdge(live(source), type, live(target), kept)))
        .getFirst();
  }

  @Override
  public void setProperty(Entity entity, String property, @Nullable Object value) {
    calls.tellWith(value, (tx, kept) -> tx.setProperty(live(entity), property, kept));
  }

  @Override
  public void addLabel(Node node, String label) {
    calls.tell(tx -> tx.addLabel(live(node), label));
  }

  @Override
  public void removeLabel(Node node, String label) {
    calls.tell(tx -> tx.removeLabel(live(node), label));
  }

  @Override
  public boolean delete(Entity entity) {
    return calls.ask(tx -> tx.delete(live(entity)));
  }

  private <V> List<Hit> hits(V query, BiFunction<GraphWriter, V, List<Hit>> search) {
    return JournaledEntity.list(
        calls,
        query,
        search,
        live -> {
          boolean isNode = calls.recall(() -> live.get().entity() instanceof Node);
          return new Hit(
              JournaledEntity.wrap(calls, () -> live.get().entity(), isNode),
              calls.recall(() -> live.get().score()));
        });
  }

  private <E extends Entity> E live(E entity) {
    return JournaledEntity.unwrap(calls, entity);
  }

  private static <T> Optional<T> first(List<T> found) {
    return found.stream().findFirst();
  }

  void pinned(Consumer<WriteTransaction> call) {
    boolean _ = calls.writer.pinned(JournaledCalls.returningTrue(call));
  }
}
