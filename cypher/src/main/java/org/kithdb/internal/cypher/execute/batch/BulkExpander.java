package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.list.ListGather;

/** Lists the edges of many nodes, in their order, a bounded number at a time. */
public final class BulkExpander {
  /** May list fewer of a long list's edges, if it knows that the others will be dropped. */
  @FunctionalInterface
  interface Shortcut {
    /** Returns false if it has left the list to be read whole. */
    boolean list(int place, int degree, LongList nodes, @Nullable LongList edges);
  }

  private static final int[] NO_PLACES = {};

  /** For each edge that was listed last, the place of the node that it leaves. */
  public int[] origins = NO_PLACES;

  @Nullable Shortcut shortcut;

  final Expander expander;
  private final @Nullable HopCursor hop;
  private @Nullable ListGather lists;
  private long[] sources = {};
  private int count;
  private int place;
  private boolean isInTree;

  public BulkExpander(Expander expander) {
    this.expander = expander;
    hop = expander.onlyHop();
  }

  /** Starts on some nodes, whose array must stay as it is. */
  public void start(long[] nodes, int count, boolean wantsEdges) {
    sources = nodes;
    this.count = count;
    place = 0;
    isInTree = false;
    if (hop == null) {
      expander.prefetch(nodes, count);
    } else if (!hop.isSingle) {
      lists = hop.find(nodes, count);
      if (count >= Expander.LEAST_PREFETCHED) {
        hop.prefetch(lists, wantsEdges);
      }
    }
  }

  /**
   * Replaces the contents of the lists by the next neighbours and edges: {@code enough} or a few
   * more, if there are so many. Returns how many, which is 0 only at the end.
   */
  public int next(int enough, LongList nodes, @Nullable LongList edges) {
    nodes.size = 0;
    if (edges != null) {
      edges.size = 0;
    }
    if (hop == null) {
      for (; place < count && nodes.size < enough; place++) {
        noteOrigin(place, expander.from(sources[place], nodes, edges), nodes);
      }
    } else if (lists != null) {
      while (lists.place() < count && nodes.size < enough) {
        if (lists.isAtTree()) {
          readTree(hop, lists, nodes, edges);
        } else {
          int entries = lists.measure(enough - nodes.size);
          hop.copy(lists, entries, origins(nodes.size + entries), nodes, edges);
        }
      }
    } else if (place < count) {
      hop.targets(sources, count, origins(count), nodes, edges);
      place = count;
    }
    return nodes.size;
  }

  private void readTree(
      HopCursor only, ListGather found, LongList nodes, @Nullable LongList edges) {
    int at = found.place();
    int before = nodes.size;
    if (isInTree) {
      isInTree = only.appendRun(nodes, edges) > 0;
    } else if (shortcut == null || !shortcut.list(at, found.size(at), nodes, edges)) {
      only.seek(Ids.row(sources[at]));
      isInTree = true;
    }
    noteOrigin(at, nodes.size - before, nodes);
    if (!isInTree) {
      found.skip();
    }
  }

  private void noteOrigin(int origin, int added, LongList nodes) {
    Arrays.fill(origins(nodes.size), nodes.size - added, nodes.size, origin);
  }

  private int[] origins(int size) {
    if (origins.length < size) {
      origins = Arrays.copyOf(origins, Math.max(size, 2 * origins.length));
    }
    return origins;
  }

  /** Writes how many edges each of some nodes has. */
  void degrees(long[] nodes, int count, long[] into) {
    if (hop == null || hop.isSingle) {
      for (int i = 0; i < count; i++) {
        into[i] = expander.degree(nodes[i]);
      }
      return;
    }
    ListGather found = hop.find(nodes, count);
    for (int i = 0; i < count; i++) {
      into[i] = found.size(i);
    }
  }
}
