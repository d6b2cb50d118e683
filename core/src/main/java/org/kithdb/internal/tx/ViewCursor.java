package org.kithdb.internal.tx;

import org.agrona.collections.IntArrayList;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.store.Version;

/** A cursor on a {@link RelationView}, which copies each list as it seeks it. */
final class ViewCursor extends FieldlessCursor {
  private final RelationView.Lists lists;
  private final Version reader;
  private final IntArrayList neighbours = new IntArrayList();
  private final IntArrayList edges = new IntArrayList();
  private int at;
  private int runStart;
  private int runLength;

  ViewCursor(RelationView.Lists lists, Version reader) {
    this.lists = lists;
    this.reader = reader;
  }

  /** The rows of the edges in a node's list. */
  int[] edgesOf(int node) {
    seek(node);
    return edges.toIntArray();
  }

  @Override
  public void seek(int node) {
    seekFrom(node, Long.MIN_VALUE);
  }

  @Override
  public void seekFrom(int node, long key) {
    seekBelow(node, key);
    at--;
  }

  @Override
  public void seekEnd(int node) {
    seekBelow(node, Long.MAX_VALUE);
  }

  @Override
  public void seekBelow(int node, long key) {
    Version.requireLive(reader.version);
    neighbours.clear();
    edges.clear();
    RelationView view = lists.view();
    view.shared()
        .visit(
            view.triple(),
            node,
            lists.outward(),
            reader,
            (neighbour, edge) -> {
              neighbours.addInt(Ids.row(neighbour));
              edges.addInt(Ids.row(edge));
            });
    runLength = 0;
    at = 0;
    while (at < neighbours.size() && neighbours.getInt(at) < key) {
      at++;
    }
  }

  @Override
  public boolean next() {
    Version.requireLive(reader.version);
    at = Math.min(at + 1, edges.size());
    return at < edges.size();
  }

  @Override
  public boolean previous() {
    Version.requireLive(reader.version);
    at = Math.max(at - 1, -1);
    return at >= 0;
  }

  @Override
  public int nextRun() {
    if (!next()) {
      return 0;
    }
    runStart = at;
    runLength = edges.size() - at;
    at = edges.size() - 1;
    return runLength;
  }

  @Override
  public int previousRun() {
    if (!previous()) {
      return 0;
    }
    runStart = 0;
    runLength = at + 1;
    at = 0;
    return runLength;
  }

  @Override
  public int neighbour() {
    return neighbours.getInt(within(at, edges.size()));
  }

  @Override
  public int neighbour(int i) {
    return neighbours.getInt(runStart + within(i, runLength));
  }

  @Override
  public int edge() {
    return edges.getInt(within(at, edges.size()));
  }

  @Override
  public int edge(int i) {
    return edges.getInt(runStart + within(i, runLength));
  }

  private int within(int index, int length) {
    Version.requireLive(reader.version);
    if (index < 0 || index >= length) {
      throw new IllegalStateException("The cursor has no such entry. Step to one first.");
    }
    return index;
  }

  @Override
  IllegalArgumentException noFields() {
    return new IllegalArgumentException(lists.view() + " has no inline fields.");
  }
}
