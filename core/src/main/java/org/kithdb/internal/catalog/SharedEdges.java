package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import java.util.HashMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Structure;
import org.kithdb.internal.store.Version;

/**
 * The table of the edges whose <em>triple</em> of source table, type and target table has no
 * relation of its own. However many triples there are, a node has one list each way:
 *
 * <pre>
 * 63         32 31          0   31          0   31          0
 * +------------+-------------+ +-------------+ +-------------+
 * | type       | far table   | | far row     | | edge's row  |    an entry
 * +------------+-------------+ +-------------+ +-------------+
 * </pre>
 *
 * A triple that is declared, or grows busy, moves to a relation. Each of its edges leaves its row
 * here unused for good, with a pointer to its new place, and so keeps its public id.
 */
public final class SharedEdges extends StoredTable {
  private static final int TABLE_BITS = 16;
  private static final int EDGE_COLUMN = 2;

  /** Takes a node's edges, each with the node at its far end. */
  @FunctionalInterface
  public interface Visitor {
    void visit(long neighbour, long edge);
  }

  /** Each edge's {@link #triple}. */
  private final Cells triples;

  private final Cells sources;
  private final Cells targets;

  /** For an edge that has moved: its id there, plus one. */
  private final Cells forwards;

  /** For each type, the pairs of tables that it has joined. */
  private final SortedLists pairs;

  private long moves;

  public static SharedEdges create(Catalog catalog) {
    var shared = new SharedEdges(catalog);
    catalog.publish(shared);
    return shared;
  }

  private SharedEdges(Catalog catalog) {
    super(catalog, "relationship");
    triples = cells("triples", Cells.Width.LONG);
    sources = cells("sources", Cells.Width.INT);
    targets = cells("targets", Cells.Width.INT);
    forwards = cells("forwards", Cells.Width.LONG);
    pairs = new SortedLists(store, storageName("pairs"), Integer.BYTES);
    rows.belongTo(copy -> rows.copy(copy, edge -> isForwarded(edge, copy)));
    forwards.belongTo(copy -> copy.keep(forwards, edge -> isForwarded(edge, copy)));
    pairs.belongTo(
        new Structure() {
          @Override
          public void retireBlocks() {
            pairs.retireBlocks();
          }

          @Override
          public void copy(StoreCopy copy) {
            copyPairsInUse(copy);
          }
        });
  }

  /** Whether a row's edge has moved, and still exists. */
  private boolean isForwarded(int edge, StoreCopy copy) {
    long version = copy.version();
    return !exists(edge, version)
        && resolve(publicId(Ids.of(id, edge), version), copy.commit(), version) != Ids.NULL;
  }

  private void copyPairsInUse(StoreCopy copy) {
    var target = new SortedLists(copy.target(), pairs.name(), Integer.BYTES);
    int end = rowLimit(copy.version());
    for (int edge = 0; (edge = triples.nextNonZero(edge, end, copy.version())) < end; edge++) {
      addPair(target, tripleOf(edge, copy.version()));
      copy.advance();
    }
  }

  private static void addPair(SortedLists pairs, long triple) {
    if (!hasPair(pairs, triple, LATEST)) {
      pairs.insert((int) (triple >>> Integer.SIZE), new long[] {(int) triple});
    }
  }

  static SortedLists newLists(Store store, String name) {
    return new SortedLists(store, name, Long.BYTES, Integer.BYTES, Integer.BYTES);
  }

  /** A triple as one number, which is never zero. */
  public static long triple(int sourceTable, EdgeType type, int targetTable) {
    return (long) type.id << Integer.SIZE | (long) sourceTable << TABLE_BITS | targetTable;
  }

  /** An edge's triple, or zero if there is no such edge. */
  public long tripleOf(int edge, long version) {
    return triples.getLong(edge, version);
  }

  public EdgeType type(long triple) {
    return (EdgeType) catalog.element((int) (triple >>> Integer.SIZE));
  }

  public StoredNodes sourceTable(long triple) {
    return (StoredNodes) catalog.table((int) triple >>> TABLE_BITS);
  }

  public StoredNodes targetTable(long triple) {
    return (StoredNodes) catalog.table((int) triple & (Ids.TABLE_LIMIT - 1));
  }

  /** The id of the node that an edge leaves, or {@link Ids#NULL}. */
  public long source(int edge, long version) {
    long triple = tripleOf(edge, version);
    return triple == 0
        ? Ids.NULL
        : Ids.of((int) triple >>> TABLE_BITS, sources.getInt(edge, version));
  }

  /** The id of the node that an edge enters, or {@link Ids#NULL}. */
  public long target(int edge, long version) {
    long triple = tripleOf(edge, version);
    return triple == 0
        ? Ids.NULL
        : Ids.of((int) triple & (Ids.TABLE_LIMIT - 1), targets.getInt(edge, version));
  }

  /** The triples that a type has ever had. */
  public long[] triples(EdgeType type, long version) {
    long[] found = new long[pairs.size(type.id, version)];
    var cursor = new ListCursor(pairs, 0, new Version(version), false);
    cursor.seek(type.id);
    for (int i = 0; cursor.next(); i++) {
      found[i] = (long) type.id << Integer.SIZE | Integer.toUnsignedLong(cursor.neighbour());
    }
    return found;
  }

  /** Forgets some of a type's triples, which have no edges. */
  void forgetTriples(EdgeType type, LongPredicate which) {
    Arrays.stream(triples(type, LATEST))
        .filter(which)
        .forEach(triple -> pairs.remove(type.id, new long[] {(int) triple}));
  }

  /** Whether a triple has ever had an edge here. */
  public boolean hasHad(long triple, long version) {
    return hasPair(pairs, triple, version);
  }

  private static boolean hasPair(SortedLists pairs, long triple, long version) {
    int pair = (int) triple;
    return pairs.find((int) (triple >>> Integer.SIZE), pair, 0, ~pair, version) == pair;
  }

  /**
   * Visits a node's edges in the order of its list. The visitor may not change the graph.
   *
   * @param type null for all
   * @param neighbour the one node at the far end, or {@link Ids#NULL} for any
   */
  public void visit(
      long node,
      boolean outward,
      @Nullable EdgeType type,
      long neighbour,
      Version reader,
      Visitor visitor) {
    if (type != null && neighbour != Ids.NULL) {
      long key = key(type.id, Ids.table(neighbour));
      int row = Ids.row(neighbour);
      visit(node, outward, key, key, row, row, reader, visitor);
      return;
    }
    long first = type == null ? 0 : key(type.id, 0);
    long last = type == null ? Long.MAX_VALUE : key(type.id, Ids.TABLE_LIMIT);
    Visitor filtered =
        (found, edge) -> {
          if (found == neighbour) {
            visitor.visit(found, edge);
          }
        };
    visit(
        node,
        outward,
        first,
        last,
        0,
        Integer.MAX_VALUE,
        reader,
        neighbour == Ids.NULL ? visitor : filtered);
  }

  /** Visits the edges of one triple at a row of its source table, or else of its target table. */
  public void visit(long triple, int row, boolean outward, Version reader, Visitor visitor) {
    int source = sourceTable(triple).id;
    int target = targetTable(triple).id;
    long key = key(type(triple).id, outward ? target : source);
    if (row >= 0) {
      long node = Ids.of(outward ? source : target, row);
      visit(node, outward, key, key, 0, Integer.MAX_VALUE, reader, visitor);
    }
  }

  private void visit(
      long node,
      boolean outward,
      long firstKey,
      long lastKey,
      int firstRow,
      int lastRow,
      Version reader,
      Visitor visitor) {
    SortedLists lists = lists(node, outward);
    if (lists.size(Ids.row(node), reader.version) == 0) {
      return;
    }
    var cursor = new ListCursor(lists, 1, reader, false);
    int edgeField = lists.field(EDGE_COLUMN);
    cursor.seekAfter(Ids.row(node), new long[] {firstKey, firstRow, NONE});
    while (cursor.next() && cursor.key() <= lastKey && cursor.neighbour() <= lastRow) {
      visitor.visit(
          Ids.of((int) cursor.key(), cursor.neighbour()), Ids.of(id, cursor.intField(edgeField)));
    }
  }

  /** The number of a node's edges here that go one way, of all types. */
  public int degree(long node, boolean outward, long version) {
    return lists(node, outward).size(Ids.row(node), version);
  }

  /** Adds an edge in a row that its {@link Rows} have {@linkplain Rows#choose chosen}. */
  public void link(int edge, long source, EdgeType type, long target) {
    long triple = triple(Ids.table(source), type, Ids.table(target));
    rows.take(edge);
    triples.set(edge, triple);
    sources.set(edge, Ids.row(source));
    targets.set(edge, Ids.row(target));
    lists(source, true).insert(Ids.row(source), entry(type, target, edge));
    lists(target, false).insert(Ids.row(target), entry(type, source, edge));
    type.adjustCount(1);
    addPair(pairs, triple);
  }

  public void unlink(int edge) {
    EdgeType type = type(tripleOf(edge, LATEST));
    long source = source(edge, LATEST);
    long target = target(edge, LATEST);
    lists(source, true).remove(Ids.row(source), entry(type, target, edge));
    lists(target, false).remove(Ids.row(target), entry(type, source, edge));
    triples.set(edge, 0);
    sources.set(edge, 0);
    targets.set(edge, 0);
    type.adjustCount(-1);
    rows.delete(edge);
  }

  /** Grows whenever an edge moves, which outdates its id within the transaction. For the writer. */
  public long moves() {
    return moves;
  }

  /** Gives the public id of an edge that has left to the edge in its new place. */
  public void forward(int edge, ManyValuedRelation relation, int newEdge) {
    moves++;
    forwards.set(edge, Ids.of(relation.id, newEdge) + 1);
    relation.setFormerId(newEdge, publicId(Ids.of(id, edge), LATEST));
  }

  @Override
  public long resolve(long publicId, long commit, long version) {
    long moved = forwards.getLong(Ids.row(publicId), version) - 1;
    StoredTable place = moved == Ids.NULL ? null : catalog.tableOf(moved, commit);
    if (place == null) {
      return super.resolve(publicId, commit, version);
    }
    return place.exists(Ids.row(moved), version) && place.publicId(moved, version) == publicId
        ? moved
        : Ids.NULL;
  }

  @Override
  public void check(long version, Faults faults) {
    checkRows(version, faults);
    var ofType = new HashMap<EdgeType, Integer>();
    var reader = new Version(version);
    for (int edge = 0, limit = rowLimit(version); edge < limit; edge++) {
      long triple = tripleOf(edge, version);
      if ((triple != 0) != exists(edge, version)) {
        faults.add(this, "edge " + edge + " is deleted and has ends, or the reverse");
      } else if (triple != 0) {
        ofType.merge(type(triple), 1, Integer::sum);
        if (!hasHad(triple, version)
            || !sourceTable(triple).exists(Ids.row(source(edge, version)), version)
            || !targetTable(triple).exists(Ids.row(target(edge, version)), version)) {
          faults.add(this, "edge " + edge + " has an end that is deleted, or no triple");
        } else if (!isListed(edge, true, reader) || !isListed(edge, false, reader)) {
          faults.add(this, "edge " + edge + " is missing from a list");
        }
      }
    }
    ofType.forEach(
        (type, n) -> faults.expectEqual(type, "the number of edges", type.count(version), n));
    long entries = 0;
    for (StoredNodes table : catalog.elements(StoredNodes.class, faults.commit)) {
      for (int row = 0, limit = table.rowLimit(version); row < limit; row++) {
        entries += table.sharedOut.size(row, version) + (long) table.sharedIn.size(row, version);
      }
    }
    faults.expectEqual(this, "the number of entries", entries, 2L * count(version));
  }

  private boolean isListed(int edge, boolean outward, Version reader) {
    long near = outward ? source(edge, reader.version) : target(edge, reader.version);
    long far = outward ? target(edge, reader.version) : source(edge, reader.version);
    long[] entry = entry(type(tripleOf(edge, reader.version)), far, edge - 1);
    SortedLists lists = lists(near, outward);
    var cursor = new ListCursor(lists, 1, reader, false);
    cursor.seekAfter(Ids.row(near), entry);
    return cursor.next()
        && cursor.key() == entry[0]
        && cursor.neighbour() == entry[1]
        && cursor.intField(lists.field(EDGE_COLUMN)) == edge;
  }

  private SortedLists lists(long node, boolean outward) {
    StoredNodes table = (StoredNodes) catalog.table(Ids.table(node));
    return outward ? table.sharedOut : table.sharedIn;
  }

  private static long key(int type, int table) {
    return (long) type << Integer.SIZE | table;
  }

  private static long[] entry(EdgeType type, long neighbour, int edge) {
    return new long[] {key(type.id, Ids.table(neighbour)), Ids.row(neighbour), edge};
  }
}
