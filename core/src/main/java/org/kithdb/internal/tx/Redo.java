package org.kithdb.internal.tx;

import java.nio.ByteBuffer;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.DeclarationCodec;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Declaration;

/**
 * A transaction's log record: the changes that it asked for, in order. Each is written down and
 * then passed to {@link Mutations}, just as it is when the record is replayed. New rows and derived
 * data are not logged, because they follow.
 *
 * <pre>
 * code  1 byte   then, little-endian; an element is its 4-byte id, a row 4 bytes, bytes have a length
 * 1 declare      declaration            6 delete       table, row
 * 2 add node     table                  7 set number   property, row, 8 bytes
 * 3 add node     table, 8-byte key      8 set bytes    property, row, bytes
 * 4 add node     table, key's bytes     9 set null     property, row
 * 5 add edge     relation, source, target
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

  private final Catalog catalog;
  private final Mutations graph;
  private final Encoder out = new Encoder();

  public Redo(Catalog catalog) {
    this.catalog = catalog;
    graph = new Mutations(catalog);
  }

  /** The record so far. Empty if nothing has changed. */
  public Encoder record() {
    return out;
  }

  /** Starts the next transaction's record. */
  public void reset() {
    out.clear();
    graph.reset();
  }

  void finish() {
    graph.finish();
  }

  void declare(Declaration declaration, long commit) {
    if (graph.declare(declaration, commit)) {
      DeclarationCodec.write(out.putByte(DECLARE), declaration);
    }
  }

  int addNode(StoredNodes table) {
    out.putByte(ADD_NODE).putInt(table.id);
    return graph.addNode(table);
  }

  int addNode(StoredNodes table, long key) {
    out.putByte(ADD_NODE_WITH_LONG).putInt(table.id).putLong(key);
    return graph.addNode(table, key);
  }

  int addNode(StoredNodes table, byte[] key) {
    out.putByte(ADD_NODE_WITH_TEXT).putInt(table.id).putBytes(key);
    return graph.addNode(table, key);
  }

  int addEdge(StoredRelation relation, int source, int target) {
    out.putByte(ADD_EDGE).putInt(relation.id).putInt(source).putInt(target);
    return graph.addEdge(relation, source, target);
  }

  void delete(StoredTable table, int row) {
    out.putByte(DELETE).putInt(table.id).putInt(row);
    graph.delete(table, row);
  }

  void setNumber(StoredProperty property, int row, long number) {
    out.putByte(SET_NUMBER).putInt(property.id).putInt(row).putLong(number);
    graph.setNumber(property, row, number);
  }

  void setBytes(StoredProperty property, int row, byte[] bytes) {
    out.putByte(SET_BYTES).putInt(property.id).putInt(row).putBytes(bytes);
    graph.setBytes(property, row, bytes);
  }

  void setNull(StoredProperty property, int row) {
    out.putByte(SET_NULL).putInt(property.id).putInt(row);
    graph.setNull(property, row);
  }

  /** Applies a logged transaction, which the caller then commits. */
  public void replay(long commit, ByteBuffer in) {
    graph.replaying = true;
    while (in.hasRemaining()) {
      int code = in.get();
      switch (code) {
        case DECLARE -> graph.declare(DeclarationCodec.read(in), commit);
        case ADD_NODE -> graph.addNode(element(in, StoredNodes.class));
        case ADD_NODE_WITH_LONG -> graph.addNode(element(in, StoredNodes.class), in.getLong());
        case ADD_NODE_WITH_TEXT ->
            graph.addNode(element(in, StoredNodes.class), Encoder.getBytes(in));
        case ADD_EDGE -> graph.addEdge(element(in, StoredRelation.class), in.getInt(), in.getInt());
        case DELETE -> graph.delete(element(in, StoredTable.class), in.getInt());
        case SET_NUMBER ->
            graph.setNumber(element(in, StoredProperty.class), in.getInt(), in.getLong());
        case SET_BYTES ->
            graph.setBytes(element(in, StoredProperty.class), in.getInt(), Encoder.getBytes(in));
        case SET_NULL -> graph.setNull(element(in, StoredProperty.class), in.getInt());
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
