package org.kithdb.internal.tx;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.DeclarationCodec;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.index.IndexUpdater;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Declaration;

/**
 * A transaction's log record: the changes that it asked for, in order. Each is written down and
 * then passed to {@link Mutations}, just as it is when the record is replayed. Derived data and the
 * moves of values into columns are not logged, because they follow.
 *
 * <pre>
 * code  1 byte   then, little-endian; an element is its 4-byte id, a row 4 bytes, bytes have a length
 * 1 declare      declaration                     8 set bytes    property, row, packing, bytes
 * 2 add node     table, row                      9 set null     property, row
 * 3 add node     table, row, 8-byte key         10 new property table, name
 * 4 add node     table, row, key's bytes        11 new label    table, name
 * 5 add edge     relation, row, source, target  12 new type     name
 * 6 delete       table, row                     13 shared edge  row, 8-byte source, type, 8-byte target
 * 7 set number   property, row, packing, 8 bytes
 * </pre>
 */
public final class Redo {
  private static final int DECLARE = 1;
  private static final int ADD_NODE = 2;
  private static final int ADD_NODE_WITH_LONG = 3;
  private static final int ADD_NODE_WITH_TEXT = 4;
  private static final int ADD_EDGE = 5;
  private static final int DELETE = 6;
  private static final int SET_NUMBER = 7;
  private static final int SET_BYTES = 8;
  private static final int SET_NULL = 9;
  private static final int ADD_PROPERTY = 10;
  private static final int ADD_LABEL = 11;
  private static final int ADD_TYPE = 12;
  private static final int ADD_SHARED_EDGE = 13;

  /** Little enough that the buffer is kept. */
  private static final int DROPPED_AT_A_TIME = 64 << 10;

  private final Catalog catalog;
  private final Mutations graph;
  private final BusyTriples busyTriples;
  private final Encoder out = new Encoder();
  private final RowClaims claims = new RowClaims();
  private RowClaims.@Nullable Claimant claimant;
  private int longestRecord = Integer.MAX_VALUE;
  private boolean dropped;

  public Redo(Catalog catalog) {
    this.catalog = catalog;
    graph = new Mutations(catalog);
    busyTriples = new BusyTriples(catalog);
  }

  /** The record so far. Empty if nothing has changed. */
  public Encoder record() {
    return out;
  }

  /** Starts the next transaction's record. */
  public void reset() {
    out.clear();
    graph.reset();
    claimant = null;
    longestRecord = Integer.MAX_VALUE;
    dropped = false;
  }

  /** Lets the running transaction's record be dropped, if it passes this length. */
  public void dropRecordPast(int bytes) {
    longestRecord = bytes;
  }

  /** Whether the record lacks some of the changes, and so cannot be logged. */
  public boolean isDropped() {
    return dropped;
  }

  /** Called between changes. */
  void dropIfLong() {
    if (out.length() > longestRecord) {
      out.clear();
      dropped = true;
      longestRecord = Math.min(longestRecord, DROPPED_AT_A_TIME);
    }
  }

  /** A record of new rows, for a transaction that may be parked. */
  public RowClaims.Claimant newClaimant() {
    return claims.new Claimant();
  }

  /** Has the running transaction take its rows through {@code own}. */
  public void takeRowsAs(RowClaims.Claimant own) {
    claimant = own;
  }

  private int newRow(StoredTable table) {
    return claimant == null ? claims.choose(table) : claimant.choose(table);
  }

  /** As {@link #reset}, once the store and the catalog have rolled a transaction back. */
  public void rolledBack(long commit) {
    graph.indexes.rolledBack(commit);
    reset();
  }

  /** Edges move only now, when no statement holds their rows. */
  void finish() {
    graph.indexes.requireComplete();
    busyTriples.review().forEach(this::declare);
    graph.finish();
  }

  IndexUpdater indexes() {
    return graph.indexes;
  }

  void declare(Declaration declaration) {
    if (graph.declare(declaration)) {
      DeclarationCodec.write(out.putByte(DECLARE), declaration);
    }
  }

  StoredProperty addProperty(StoredTable table, String name) {
    out.putByte(ADD_PROPERTY).putInt(table.id).putString(name);
    return graph.addProperty(table, name);
  }

  StoredLabel addLabel(StoredNodes table, String name) {
    out.putByte(ADD_LABEL).putInt(table.id).putString(name);
    return graph.addLabel(table, name);
  }

  EdgeType addType(String name) {
    out.putByte(ADD_TYPE).putString(name);
    return EdgeType.create(catalog, name);
  }

  int addNode(StoredNodes table) {
    int row = newRow(table);
    out.putByte(ADD_NODE).putInt(table.id).putInt(row);
    return graph.addNode(table, row);
  }

  int addNode(StoredNodes table, long key) {
    int row = newRow(table);
    out.putByte(ADD_NODE_WITH_LONG).putInt(table.id).putInt(row).putLong(key);
    return graph.addNode(table, row, key);
  }

  int addNode(StoredNodes table, byte[] key) {
    int row = newRow(table);
    out.putByte(ADD_NODE_WITH_TEXT).putInt(table.id).putInt(row).putBytes(key);
    return graph.addNode(table, row, key);
  }

  int addEdge(StoredRelation relation, int source, int target) {
    int row = relation.isSingle() ? source : newRow(relation);
    out.putByte(ADD_EDGE).putInt(relation.id).putInt(row).putInt(source).putInt(target);
    return graph.addEdge(relation, row, source, target);
  }

  int addSharedEdge(long source, EdgeType type, long target) {
    int row = newRow(graph.sharedEdges());
    out.putByte(ADD_SHARED_EDGE).putInt(row).putLong(source).putInt(type.id).putLong(target);
    busyTriples.edgeAdded();
    return graph.addSharedEdge(row, source, type, target);
  }

  void delete(StoredTable table, int row) {
    out.putByte(DELETE).putInt(table.id).putInt(row);
    graph.delete(table, row);
  }

  void setNumber(StoredProperty property, int row, Packing packing, long number) {
    out.putByte(SET_NUMBER).putInt(property.id).putInt(row).putByte(packing.code()).putLong(number);
    graph.setNumber(property, row, packing, number);
  }

  void setBytes(StoredProperty property, int row, Packing packing, byte[] bytes) {
    out.putByte(SET_BYTES).putInt(property.id).putInt(row).putByte(packing.code()).putBytes(bytes);
    graph.setBytes(property, row, packing, bytes);
  }

  void setNull(StoredProperty property, int row) {
    out.putByte(SET_NULL).putInt(property.id).putInt(row);
    graph.setNull(property, row);
  }

  /** Applies a logged transaction, which the caller then commits. */
  public void replay(long commit, ByteBuffer in) {
    catalog.declareIn(commit);
    graph.replaying = true;
    while (in.hasRemaining()) {
      int code = in.get();
      switch (code) {
        case DECLARE -> graph.declare(DeclarationCodec.read(in));
        case ADD_NODE -> graph.addNode(element(in, StoredNodes.class), in.getInt());
        case ADD_NODE_WITH_LONG ->
            graph.addNode(element(in, StoredNodes.class), in.getInt(), in.getLong());
        case ADD_NODE_WITH_TEXT ->
            graph.addNode(element(in, StoredNodes.class), in.getInt(), Encoder.getBytes(in));
        case ADD_EDGE ->
            graph.addEdge(element(in, StoredRelation.class), in.getInt(), in.getInt(), in.getInt());
        case ADD_SHARED_EDGE -> {
          busyTriples.edgeAdded();
          graph.addSharedEdge(in.getInt(), in.getLong(), element(in, EdgeType.class), in.getLong());
        }
        case DELETE -> graph.delete(element(in, StoredTable.class), in.getInt());
        case SET_NUMBER ->
            graph.setNumber(
                element(in, StoredProperty.class),
                in.getInt(),
                Packing.ofCode(in.get()),
                in.getLong());
        case SET_BYTES ->
            graph.setBytes(
                element(in, StoredProperty.class),
                in.getInt(),
                Packing.ofCode(in.get()),
                Encoder.getBytes(in));
        case SET_NULL -> graph.setNull(element(in, StoredProperty.class), in.getInt());
        case ADD_PROPERTY ->
            graph.addProperty(element(in, StoredTable.class), Encoder.getString(in));
        case ADD_LABEL -> graph.addLabel(element(in, StoredNodes.class), Encoder.getString(in));
        case ADD_TYPE -> EdgeType.create(catalog, Encoder.getString(in));
        default -> throw new IllegalStateException("No change has the code " + code);
      }
    }
    graph.replaying = false;
    graph.finish();
  }

  private <T> T element(ByteBuffer in, Class<T> kind) {
    return kind.cast(catalog.element(in.getInt()));
  }
}
