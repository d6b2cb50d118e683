package org.kithdb.internal.cypher.execute.batch;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.plan.Hop;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Bits;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.ListGather;
import org.kithdb.internal.store.Version;

/** Reads the edges of one hop. Nothing may write while it is within a list. */
final class HopCursor {
  final int toTable;
  final boolean takesAll;

  /** Whether it follows a single-valued relation forwards, and so has a column and no lists. */
  final boolean isSingle;

  private final Hop hop;
  private final StoredRelation relation;
  private final StoredAdjacency adjacency;
  private final Version reader;
  private final long fromTag;
  private final long toTag;
  private final long edgeTag;
  private @Nullable ListCursor cursor;
  private @Nullable ListGather gather;

  HopCursor(Hop hop, Graph graph) {
    this.hop = hop;
    relation = hop.relation();
    adjacency = hop.lists();
    reader = graph.reader;
    toTable = hop.to().id;
    fromTag = Ids.of(hop.from().id, 0);
    toTag = Ids.of(toTable, 0);
    edgeTag = Ids.of(relation.id, 0);
    isSingle = hop.outward() && relation.isSingle();
    takesAll = !hop.skipsLoops() && !hop.takesOneDirection();
  }

  /** Finds the lists of some nodes, of which those in other tables have none. */
  ListGather find(long[] nodes, int count) {
    if (gather == null) {
      gather = new ListGather(requireNonNull(adjacency.lists), reader);
    }
    gather.find(nodes, count, fromTag);
    return gather;
  }

  void prefetch(long[] nodes, int count) {
    if (!isSingle) {
      find(nodes, count).prefetch();
    }
  }

  void prefetch(ListGather lists, boolean edgesToo) {
    if (edgesToo) {
      lists.prefetch(adjacency.edgeField);
    } else {
      lists.prefetch();
    }
  }

  /** Writes 1 for each pair of nodes that an edge joins, and 0 for the others. */
  void joins(long[] nodes, long[] others, int count, int[] found) {
    if (isSingle) {
      long[] targets = new long[count];
      relation.gatherTargets(nodes, count, targets, reader.version);
      for (int i = 0; i < count; i++) {
        found[i] =
            1
                ^ (int)
                    Bits.isNotZero(
                        (targets[i] ^ others[i]) | (nodes[i] ^ fromTag) >>> Integer.SIZE);
      }
      return;
    }
    find(nodes, count).contains(others, found);
    for (int i = 0; i < count; i++) {
      found[i] &= (others[i] ^ toTag) >>> Integer.SIZE == 0 ? 1 : 0;
    }
  }

  /** Appends some measured entries of the lists that were found, with their nodes' places. */
  void copy(ListGather lists, int entries, int[] places, LongList nodes, @Nullable LongList edges) {
    if (edges != null) {
      lists.peek(adjacency.edgeField, entries, edges.reserve(entries), edgeTag, edges.size);
      addedEdges(edges, entries);
    }
    lists.copy(entries, places, nodes.reserve(entries), toTag, nodes.size);
    nodes.size += entries;
  }

  /** For a single-valued hop: lists the targets of some nodes, with those nodes' places. */
  void targets(long[] sources, int count, int[] places, LongList nodes, @Nullable LongList edges) {
    long[] targets = nodes.reserve(count);
    relation.gatherTargets(sources, count, targets, reader.version);
    int found = 0;
    for (int i = 0; i < count; i++) {
      long target = targets[i];
      targets[found] = target;
      places[found] = i;
      found += target != Ids.NULL && (sources[i] ^ fromTag) >>> Integer.SIZE == 0 ? 1 : 0;
    }
    nodes.size = found;
    for (int i = 0; edges != null && i < found; i++) {
      edges.add(edgeId(Ids.row(sources[places[i]])));
    }
  }

  void from(int row, LongList nodes, @Nullable LongList edges) {
    if (isSingle) {
      int target = relation.targetOf(row, reader.version);
      if (target != ReadTx.NONE) {
        add(target, row, nodes, edges);
      }
      return;
    }
    ListCursor list = cursor();
    list.seek(row);
    if (hop.takesOneDirection()) {
      while (list.next()) {
        if (takes(row, list)) {
          add(list.neighbour(), list.intField(adjacency.edgeField), nodes, edges);
        }
      }
      return;
    }
    int first = nodes.size;
    while (appendRun(nodes, edges) > 0) {}
    if (hop.skipsLoops()) {
      dropLoops(toTag | row, first, nodes, edges);
    }
  }

  /** Starts on a node's list, for {@link #appendRun}. */
  void seek(int row) {
    cursor().seek(row);
  }

  /** Appends the next block of the list, and returns its length: 0 at the end. */
  int appendRun(LongList nodes, @Nullable LongList edges) {
    ListCursor list = cursor();
    int size = list.nextRun();
    if (size > 0) {
      list.copyNeighbours(toTag, nodes.reserve(size), nodes.size);
      nodes.size += size;
      if (edges != null) {
        list.copyField(adjacency.edgeField, edgeTag, edges.reserve(size), edges.size);
        addedEdges(edges, size);
      }
    }
    return size;
  }

  /** The loops of a sorted list lie together. */
  private static void dropLoops(long node, int first, LongList nodes, @Nullable LongList edges) {
    int from = Arrays.binarySearch(nodes.items, first, nodes.size, node);
    if (from < 0) {
      return;
    }
    int to = from + 1;
    while (from > first && nodes.items[from - 1] == node) {
      from--;
    }
    while (to < nodes.size && nodes.items[to] == node) {
      to++;
    }
    if (edges != null) {
      edges.remove(edges.size - nodes.size + from, edges.size - nodes.size + to);
    }
    nodes.remove(from, to);
  }

  private void add(int neighbour, int edge, LongList nodes, @Nullable LongList edges) {
    nodes.add(toTag | neighbour);
    if (edges != null) {
      edges.add(edgeId(edge));
    }
  }

  private void addedEdges(LongList edges, int count) {
    for (int i = edges.size; relation.isSingle() && i < edges.size + count; i++) {
      edges.items[i] = edgeId(Ids.row(edges.items[i]));
    }
    edges.size += count;
  }

  int degree(int row) {
    if (!hop.takesOneDirection()) {
      return adjacency.degree(row, reader.version) - (hop.skipsLoops() ? loops(row) : 0);
    }
    int taken = 0;
    ListCursor list = cursor();
    for (list.seek(row); list.next(); ) {
      taken += takes(row, list) ? 1 : 0;
    }
    return taken;
  }

  private int loops(int row) {
    int loops = 0;
    ListCursor list = cursor();
    for (list.seekFrom(row, row); list.next() && list.neighbour() == row; ) {
      loops++;
    }
    return loops;
  }

  void between(int row, int other, LongList edges) {
    if (isSingle) {
      if (relation.targetOf(row, reader.version) == other) {
        edges.add(edgeId(row));
      }
      return;
    }
    ListCursor list = cursor();
    for (list.seekFrom(row, other); list.next() && list.neighbour() == other; ) {
      if (takes(row, list)) {
        edges.add(edgeId(list.intField(adjacency.edgeField)));
      }
    }
  }

  private long edgeId(int row) {
    return relation.isSingle() ? relation.idOf(row, reader.version) : edgeTag | row;
  }

  private boolean takes(int row, ListCursor entry) {
    if (takesAll) {
      return true;
    }
    if (hop.skipsLoops()) {
      return entry.neighbour() != row;
    }
    int edge = entry.intField(adjacency.edgeField);
    return row
        == (hop.outward()
            ? relation.sourceOf(edge, reader.version)
            : relation.targetOf(edge, reader.version));
  }

  private ListCursor cursor() {
    if (cursor == null) {
      cursor = adjacency.cursor(reader);
    }
    return cursor;
  }
}
