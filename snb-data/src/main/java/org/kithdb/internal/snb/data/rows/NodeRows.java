package org.kithdb.internal.snb.data.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.heap.LongArray;
import org.kithdb.internal.heap.WorkingMemory;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.Origin;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.schema.Label;

/**
 * One batch of nodes, in consecutive rows of their table. Links within that table may lead to nodes
 * further down the file, so they are kept until its keys are indexed.
 */
final class NodeRows {
  private record HeldLinks(Field.Link link, int column, LongArray keys, BitSet present) {}

  private final NodeKind kind;
  private final List<Field> fields;
  private final Origin origin;
  private final int first;
  private final int count;
  private final List<HeldLinks> heldLinks = new ArrayList<>();

  NodeRows(NodeKind kind, List<Field> fields, RowBatch batch, int first) {
    this.kind = kind;
    this.fields = fields;
    this.origin = batch.origin();
    this.first = first;
    this.count = batch.size();
  }

  NodeKind kind() {
    return kind;
  }

  int first() {
    return first;
  }

  int end() {
    return first + count;
  }

  Line line(int node) {
    return origin.line(node - first);
  }

  /** An error in the cell that holds a node's key. */
  KithException keyError(int node, String cause, String remedy) {
    int column = 0;
    while (!(fields.get(column) instanceof Field.Value value
        && value.property().equals(kind.table().key().orElseThrow()))) {
      column++;
    }
    return origin.error(node - first, column, cause, remedy);
  }

  void store(RowBatch batch, GraphAccess access, WorkingMemory forHeldLinks) {
    for (int column = 0; column < fields.size(); column++) {
      switch (fields.get(column)) {
        case Field.Value value -> Cells.store(value, batch, column, access.writer(), first);
        case Field.Choice choice -> Cells.store(choice, batch, column, access.writer(), first);
        case Field.Link link -> readLinks(link, batch, column, access, forHeldLinks);
        case Field.Unused _ -> {}
        case Field.End end -> throw new IllegalArgumentException("Nodes have no ends: " + end);
      }
    }
    Label label = kind.label();
    for (int node = first; label != null && node < end(); node++) {
      access.writer().setLabel(label, node);
    }
  }

  void storeHeldLinks(GraphAccess access) {
    for (HeldLinks held : heldLinks) {
      long[] keys = new long[count];
      Arrays.setAll(keys, held.keys()::get);
      storeLinks(held.link(), held.column(), keys, held.present(), access);
    }
    heldLinks.clear();
  }

  private long[] keys(Field.Link link, RowBatch batch, int column, BitSet present) {
    long[] keys = new long[count];
    for (int row = 0; row < count; row++) {
      if (link.required() || !batch.isEmpty(row, column)) {
        keys[row] = batch.integer(row, column);
        present.set(row);
      }
    }
    return keys;
  }

  private void readLinks(
      Field.Link link, RowBatch batch, int column, GraphAccess access, WorkingMemory memory) {
    var present = new BitSet(count);
    long[] keys = keys(link, batch, column, present);
    if (!link.target().table().equals(kind.table())) {
      storeLinks(link, column, keys, present, access);
    } else if (!present.isEmpty()) {
      var held = new LongArray(memory, count);
      present.stream().forEach(row -> held.set(row, keys[row]));
      heldLinks.add(new HeldLinks(link, column, held, present));
    }
  }

  private void storeLinks(
      Field.Link link, int column, long[] keys, BitSet present, GraphAccess access) {
    int[] targets = link.target().findAll(access.graph(), keys);
    for (int row = present.nextSetBit(0); row >= 0; row = present.nextSetBit(row + 1)) {
      int target = targets[row];
      if (target == ReadTx.NONE) {
        throw origin.error(row, column, link.target().missing(keys[row]), NodeKind.MISSING_REMEDY);
      }
      if (!access.writer().link(link.relation(), first + row, target)) {
        throw origin.error(
            row,
            column,
            access.secondLink(link.relation(), first + row),
            GraphAccess.SECOND_LINK_REMEDY);
      }
    }
  }
}
