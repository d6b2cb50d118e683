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
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredProperty.Access;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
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
  public final Schema schema() {
    requireLive(version);
    return new SchemaView(catalog, () -> commit);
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
  public final int count(Table table) {
    return stored(table).count(version);
  }

  @Override
  public final int rowLimit(Table table) {
    return stored(table).rowLimit(version);
  }

  @Override
  public final boolean exists(Table table, int row) {
    return stored(table).exists(row, version);
  }

  @Override
  public final int find(NodeTable table, long key) {
    return nodes(table).keyOf(Type.LONG).table.find(key, version);
  }

  @Override
  public final int find(NodeTable table, String key) {
    int row = nodes(table).keyOf(Type.STRING).table.find(key.getBytes(UTF_8), version);
    return Values.isWellFormed(key) ? row : NONE;
  }

  @Override
  public final int[] findAll(Property property, Object value) {
    requireLive(version);
    return Lookups.equal(this, column(property), value);
  }

  @Override
  public final int[] findBetween(Property property, @Nullable Object min, @Nullable Object max) {
    requireLive(version);
    return Lookups.between(this, column(property), min, max);
  }

  @Override
  public final @Nullable Object get(Property property, int row) {
    return column(property).get(row, version);
  }

  @Override
  public final boolean isNull(Property property, int row) {
    return column(property).isNull(row, version);
  }

  @Override
  public final boolean getBoolean(Property property, int row) {
    return column(property, Access.BOOLEAN).values.getBit(row, version);
  }

  @Override
  public final int getInt(Property property, int row) {
    return column(property, Access.INT).values.getInt(row, version);
  }

  @Override
  public final long getLong(Property property, int row) {
    return column(property, Access.LONG).values.getLong(row, version);
  }

  @Override
  public final double getDouble(Property property, int row) {
    return Double.longBitsToDouble(column(property, Access.DOUBLE).values.getLong(row, version));
  }

  @Override
  public final @Nullable String getString(Property property, int row) {
    return column(property, Access.STRING).string(row, version, workspace.text);
  }

  @Override
  public final boolean hasLabel(Label label, int node) {
    return bits(label).values.getBit(node, version);
  }

  @Override
  public final int source(Relation relation, int edge) {
    return edges(relation).sourceOf(edge, version);
  }

  @Override
  public final int target(Relation relation, int edge) {
    return edges(relation).targetOf(edge, version);
  }

  @Override
  public final int findEdge(Relation relation, int source, int target) {
    return edges(relation).findEdge(source, target, version);
  }

  @Override
  public final int degree(Adjacency adjacency, int node) {
    return lists(adjacency).degree(node, version);
  }

  @Override
  public EdgeCursor cursor(Adjacency adjacency) {
    requireLive(version);
    StoredAdjacency stored = lists(adjacency);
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
    return lists(adjacency).edges(node, this);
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

  final StoredTable stored(Table table) {
    var stored = (StoredTable) table;
    stored.requireIn(catalog);
    return stored;
  }

  final StoredNodes nodes(NodeTable table) {
    var stored = (StoredNodes) table;
    stored.requireIn(catalog);
    return stored;
  }

  final StoredRelation edges(Relation relation) {
    var stored = (StoredRelation) relation;
    stored.requireIn(catalog);
    return stored;
  }

  final StoredProperty column(Property property) {
    var stored = (StoredProperty) property;
    stored.requireIn(catalog);
    return stored;
  }

  final StoredProperty column(Property property, Access access) {
    return ((StoredProperty) property).as(access, catalog);
  }

  final StoredProperty bits(Label label) {
    return column(((StoredLabel) label).bits);
  }

  private StoredAdjacency lists(Adjacency adjacency) {
    var stored = (StoredAdjacency) adjacency;
    stored.requireIn(catalog);
    return stored;
  }
}
