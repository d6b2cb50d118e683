package org.kithdb.internal.tx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.Scratch;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.disk.ScratchSpace;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/** Reads the store at one version, through handles that it checks are this database's. */
public class ReadTransaction extends Version implements GraphReader {
  private static final ReadTransaction[] NO_FORKS = {};
  private static final Scratch<Workspace> FORK_WORKSPACE = Scratch.of(Workspace::new);

  final Catalog catalog;

  /** As {@link #commitNumber}, but also once the transaction has stopped. */
  public final long commit;

  private final Workspace workspace;
  private @Nullable TxCursor lastCursor;
  private boolean ended;

  /** Views of the same snapshot for a scan's other threads. They stop and end with this one. */
  private ReadTransaction[] forks = NO_FORKS;

  private boolean scanning;

  public ReadTransaction(Catalog catalog, long version, long commit, Workspace workspace) {
    super(version);
    this.catalog = catalog;
    this.commit = commit;
    this.workspace = workspace;
  }

  /** Makes every further read fail, for the given {@link Version} reason. From any thread. */
  public final void stop(long reason) {
    if (version >= 0) {
      version = reason;
      VarHandle.fullFence();
      for (ReadTransaction fork : forks) {
        fork.stop(reason);
      }
    }
  }

  @Override
  public final ScratchSpace scratch() {
    return catalog.scratch();
  }

  @Override
  public final void cancel() {
    stop(CANCELLED);
  }

  /**
   * Ends a query, and refuses its result if the database closed under it. A cursor finishes its
   * block unchecked, from a mapped file that the folder's next owner may have rewritten.
   */
  public final void end() {
    release();
    if (version == CLOSED) {
      throw refusal(CLOSED);
    }
  }

  /** Gives up the snapshot. Only the thread that is using the transaction may do this. */
  public final void release() {
    if (ended) {
      return;
    }
    ended = true;
    if (version >= 0) {
      version = ENDED;
    }
    for (TxCursor cursor = lastCursor; cursor != null; cursor = cursor.earlier) {
      cursor.release();
    }
    lastCursor = null;
    for (ReadTransaction fork : forks) {
      fork.release();
    }
    workspace.takeBackAll();
    if (workspace instanceof Readers.Seat seat) {
      seat.leave();
    }
  }

  @Override
  public final SchemaView schema() {
    requireLive(version);
    return new SchemaView(catalog, () -> commit, this);
  }

  @Override
  public final long commitNumber() {
    requireLive(version);
    return commit;
  }

  @Override
  public final @Nullable StoredTable findTable(long id) {
    requireLive(version);
    return catalog.tableOf(id, commit);
  }

  @Override
  public final <T extends @Nullable Object> T atVersion(Function<Version, T> read) {
    requireLive(version);
    return read.apply(this);
  }

  @Override
  public final long idOf(StoredTable table, int row) {
    return table.idOf(row, version);
  }

  @Override
  public final long publicId(long id) {
    return catalog.table(Ids.table(id)).publicId(id, version);
  }

  @Override
  public final long resolve(long publicId) {
    StoredTable table = findTable(publicId);
    return table == null ? Ids.NULL : table.resolve(publicId, commit, version);
  }

  @Override
  public final boolean isPacked(StoredProperty property) {
    return property.isPacked(version);
  }

  @Override
  public final void visitSharedEdges(
      long node,
      boolean outward,
      @Nullable EdgeType type,
      long neighbour,
      SharedEdges.Visitor visitor) {
    SharedEdges shared = catalog.sharedEdges(commit);
    if (shared != null) {
      shared.visit(node, outward, type, neighbour, this, visitor);
    }
  }

  @Override
  public final int count(Table table) {
    StoredTable stored = stored(table);
    return stored != null ? stored.count(version) : ((RelationView) table).count(version);
  }

  @Override
  public final int rowLimit(Table table) {
    StoredTable stored = stored(table);
    return (stored != null ? stored : ((RelationView) table).shared()).rowLimit(version);
  }

  @Override
  public final boolean exists(Table table, int row) {
    StoredTable stored = stored(table);
    return stored != null
        ? stored.exists(row, version)
        : ((RelationView) table).exists(row, version);
  }

  @Override
  public final int find(NodeTable table, long key) {
    return nodes(table).keyOf(Type.LONG, commit).table.find(key, version);
  }

  @Override
  public final int find(NodeTable table, String key) {
    int row = nodes(table).keyOf(Type.STRING, commit).table.find(key.getBytes(UTF_8), version);
    return Values.isWellFormed(key) ? row : NONE;
  }

  @Override
  public final int[] findAll(Property property, Object value) {
    requireLive(version);
    return rowsIn(property, Lookups.equal(this, property, JavaValues.toStored(value)));
  }

  @Override
  public final int[] findBetween(Property property, @Nullable Object min, @Nullable Object max) {
    requireLive(version);
    return rowsIn(
        property,
        Lookups.between(
            this,
            property,
            min == null ? null : JavaValues.toStored(min),
            max == null ? null : JavaValues.toStored(max)));
  }

  @Override
  public final @Nullable Object get(Property property, int row) {
    return column(property).get(rowIn(property, row), version);
  }

  @Override
  public final boolean isNull(Property property, int row) {
    return column(property).isNull(rowIn(property, row), version);
  }

  @Override
  public final boolean getBoolean(Property property, int row) {
    return column(property).getBoolean(rowIn(property, row), version);
  }

  @Override
  public final int getInt(Property property, int row) {
    return column(property).getInt(rowIn(property, row), version);
  }

  @Override
  public final long getLong(Property property, int row) {
    return column(property).getLong(rowIn(property, row), version);
  }

  @Override
  public final double getDouble(Property property, int row) {
    return column(property).getDouble(rowIn(property, row), version);
  }

  @Override
  public final @Nullable String getString(Property property, int row) {
    return column(property).getString(rowIn(property, row), version, workspace.text);
  }

  @Override
  public final boolean hasLabel(Label label, int node) {
    return marks(label).getBoolean(node, version);
  }

  @Override
  public final int source(Relation relation, int edge) {
    StoredRelation own = edges(relation);
    return own != null
        ? own.sourceOf(edge, version)
        : ((RelationView) relation).sourceOf(edge, version);
  }

  @Override
  public final int target(Relation relation, int edge) {
    StoredRelation own = edges(relation);
    return own != null
        ? own.targetOf(edge, version)
        : ((RelationView) relation).targetOf(edge, version);
  }

  @Override
  public final int findEdge(Relation relation, int source, int target) {
    StoredRelation own = edges(relation);
    return own != null
        ? own.findEdge(source, target, version)
        : ((RelationView) relation).findEdge(source, target, this);
  }

  @Override
  public final int degree(Adjacency adjacency, int node) {
    StoredAdjacency own = lists(adjacency);
    return own != null ? own.degree(node, version) : edges(adjacency, node).length;
  }

  @Override
  public EdgeCursor cursor(Adjacency adjacency) {
    requireLive(version);
    StoredAdjacency stored = lists(adjacency);
    if (stored == null) {
      return new ViewCursor((RelationView.Lists) adjacency, this);
    }
    if (stored.lists == null) {
      return new SingleCursor(requireNonNull(stored.relation), this);
    }
    var cursor =
        new TxCursor(stored, stored.lists, this, this instanceof WriteTransaction, lastCursor);
    // An open snapshot's cursors check it on every step, and there may be no end to them.
    if (!(this instanceof OpenReadTransaction)) {
      lastCursor = cursor;
    }
    return cursor;
  }

  @Override
  public final int[] edges(Adjacency adjacency, int node) {
    StoredAdjacency own = lists(adjacency);
    return own != null
        ? own.edges(node, this)
        : new ViewCursor((RelationView.Lists) adjacency, this).edgesOf(node);
  }

  @Override
  public final <W extends ScanWorker> List<W> scan(
      int size, Function<? super ReadTx, W> newWorker) {
    requireLive(version);
    // A worker that scans through this same transaction finds the forks busy.
    ReadTransaction[] helpers = scanning ? NO_FORKS : forks();
    boolean nested = scanning;
    scanning = true;
    try {
      return new ParallelScan<>(size, helpers.length + 1, newWorker).run(this, helpers);
    } finally {
      scanning = nested;
    }
  }

  @Override
  public final int scanThreads() {
    return scanning ? 1 : 1 + workspace.helpers();
  }

  private ReadTransaction[] forks() {
    if (forks.length < workspace.helpers()) {
      var made = new ReadTransaction[workspace.helpers()];
      Arrays.setAll(
          made, _ -> new ReadTransaction(catalog, version, commit, borrow(FORK_WORKSPACE)));
      VarHandle.releaseFence();
      forks = made;
      // Pairs with the fence in stop: either it sees the forks, or this sees that it has stopped.
      VarHandle.fullFence();
      requireLive(version);
    }
    return forks;
  }

  @Override
  public final <T> T borrow(Scratch<T> kind) {
    requireLive(version);
    return workspace.borrow(kind);
  }

  /** Null for a view whose edges are still among the shared ones, as with the next few methods. */
  final @Nullable StoredTable stored(Table table) {
    if (table instanceof StoredTable stored) {
      stored.requireIn(catalog, commit);
      return stored;
    }
    return ((RelationView) table).moved(catalog, commit);
  }

  final @Nullable StoredRelation edges(Relation relation) {
    if (relation instanceof StoredRelation stored) {
      stored.requireIn(catalog, commit);
      return stored;
    }
    return ((RelationView) relation).moved(catalog, commit);
  }

  private @Nullable StoredAdjacency lists(Adjacency adjacency) {
    if (adjacency instanceof StoredAdjacency stored) {
      stored.owner.requireIn(catalog, commit);
      return stored;
    }
    return ((RelationView.Lists) adjacency).moved(catalog, commit);
  }

  final StoredNodes nodes(NodeTable table) {
    var stored = (StoredNodes) table;
    stored.requireIn(catalog, commit);
    return stored;
  }

  final StoredProperty column(Property property) {
    return property instanceof StoredProperty stored && stored.isIn(catalog)
        ? stored
        : standIn(property);
  }

  private StoredProperty standIn(Property property) {
    return property instanceof StoredProperty stored
        ? stored.resolve(catalog, commit)
        : ((RelationView.Key) property).resolve(catalog, commit);
  }

  /** A view's property is that of all shared edges, so the rows of other triples are masked. */
  private int rowIn(Property property, int row) {
    return property instanceof RelationView.Key key && !key.covers(row, commit, version)
        ? NONE
        : row;
  }

  private int[] rowsIn(Property property, int[] rows) {
    return property instanceof StoredProperty
        ? rows
        : Arrays.stream(rows).filter(row -> rowIn(property, row) != NONE).toArray();
  }

  final StoredProperty marks(Label label) {
    return column(((StoredLabel) label).marks());
  }
}
