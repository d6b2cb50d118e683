package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.SingleValuedRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.DerivedListMatch;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.KeyRange;
import org.kithdb.internal.cypher.vector.Operand;
import org.kithdb.schema.Adjacency;

/** Reads a range of a derived list from each row. Under a top-k, it reads the best end first. */
public final class ListScan implements Producer.Plan {
  /** Small batches let a top-k tighten its cutoff often. */
  private static final int BATCH_UNDER_CUTOFF = 16;

  private final DerivedListMatch listMatch;
  private final Columns columns;
  private final @Nullable TopKCutoff cutoff;
  private final Columns.@Nullable Reader owner;
  private final DerivedListMatch.Output[] added;
  private final DerivedListMatch.Output[] checked;
  private final Columns.Reader[] expected;
  private final Operand[] bounds;
  private final boolean boundsAreUniform;
  private final int ownerTable;

  public ListScan(Operator.ListScan scan, Columns columns, Compiler compiler) {
    listMatch = scan.listMatch();
    this.columns = columns;
    cutoff = scan.cutoff();
    owner = listMatch.owner() == null ? null : columns.reader(listMatch.owner());
    ownerTable = listMatch.ownerTable() == null ? 0 : listMatch.ownerTable().id();
    added =
        listMatch.outputs().stream()
            .filter(it -> !scan.known().contains(it.entity()))
            .toArray(DerivedListMatch.Output[]::new);
    checked =
        listMatch.outputs().stream()
            .filter(it -> scan.known().contains(it.entity()))
            .toArray(DerivedListMatch.Output[]::new);
    expected =
        Arrays.stream(checked)
            .map(it -> columns.reader(it.entity()))
            .toArray(Columns.Reader[]::new);
    bounds =
        listMatch.range().stream()
            .map(bound -> Operand.of(bound.value(), columns, compiler))
            .toArray(Operand[]::new);
    boundsAreUniform = Arrays.stream(bounds).allMatch(Operand::isUniform);
  }

  @Override
  public List<Variable> adds() {
    return Arrays.stream(added).map(DerivedListMatch.Output::entity).toList();
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final EdgeCursor list;
    private final KeyRange asked = new KeyRange(listMatch.exact());
    private final KeyRange range = new KeyRange(listMatch.exact());
    private final long[] wanted = new long[checked.length];
    private final @Nullable Object[] boundValues = new Object[bounds.length];
    private boolean hasBounds;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, added.length);
      list = frame.graph.tx.cursor(listMatch.lists());
      if (cutoff != null) {
        mostCapacity = BATCH_UNDER_CUTOFF;
      }
    }

    @Override
    protected boolean produce(Batch in, int row) {
      long from = owner == null ? Adjacency.WHOLE_GRAPH : owner.id(in, row, frame);
      if (Ids.table(from) != ownerTable) {
        return true;
      }
      if (row == 0 || !boundsAreUniform) {
        readBounds(in, row);
      }
      range.min = asked.min;
      range.max = asked.max;
      for (int i = 0; i < checked.length; i++) {
        wanted[i] = expected[i].id(in, row, frame);
        if (checked[i].field() == DerivedListMatch.Output.KEY) {
          range.min = Ids.row(wanted[i]);
          range.max = range.min;
        }
      }
      return cutoff != null
          ? bestFirst(in, row, Ids.row(from), cutoff)
          : inRuns(in, row, Ids.row(from));
    }

    /** Bounds are mostly parameters, so the same objects come again and again. */
    @SuppressWarnings("ReferenceEquality")
    private void readBounds(Batch in, int row) {
      boolean same = hasBounds;
      for (int i = 0; i < bounds.length; i++) {
        Object value = bounds[i].eval(in, row, frame);
        same &= value == boundValues[i];
        boundValues[i] = value;
      }
      if (!same) {
        asked.reset();
        for (int i = 0; i < bounds.length; i++) {
          asked.narrow(
              Objects.requireNonNull(listMatch.keyType()),
              listMatch.range().get(i).operator(),
              boundValues[i]);
        }
        hasBounds = true;
      }
    }

    private boolean inRuns(Batch in, int row, int from) {
      list.seekFrom(from, range.min);
      for (int n; (n = list.nextRun()) > 0; ) {
        int end = 0;
        if (list.key(n - 1) <= range.max) {
          end = n;
        }
        while (end < n && list.key(end) <= range.max) {
          end++;
        }
        if (!added(in, row, append(0, end))) {
          return false;
        }
        if (end < n) {
          break;
        }
      }
      return true;
    }

    private boolean bestFirst(Batch in, int row, int from, TopKCutoff top) {
      Packing type = Objects.requireNonNull(listMatch.keyType());
      boolean back = top.descending();
      if (!back) {
        list.seekFrom(from, range.min);
      } else if (range.max == Long.MAX_VALUE) {
        list.seekEnd(from);
      } else {
        list.seekBelow(from, range.max + 1);
      }
      for (int n; (n = back ? list.previousRun() : list.nextRun()) > 0; ) {
        for (int i = 0; i < n; i++) {
          int at = back ? n - 1 - i : i;
          range.narrow(type, top, frame);
          if (!range.contains(list.key(at))) {
            return true;
          }
          if (!added(in, row, append(at, at + 1))) {
            return false;
          }
        }
      }
      return true;
    }

    /** Appends those of the run's entries that have the known nodes, and returns how many. */
    private int append(int from, int to) {
      if (checked.length == 0) {
        for (int column = 0; column < added.length; column++) {
          append(column, from, to);
        }
        return to - from;
      }
      int count = 0;
      for (int at = from; at < to; at++) {
        if (hasKnownNodes(at)) {
          for (int column = 0; column < added.length; column++) {
            append(column, at, at + 1);
          }
          count++;
        }
      }
      return count;
    }

    private void append(int column, int from, int to) {
      LongList ids = column(column);
      long[] items = ids.reserve(to - from);
      StoredTable table = added[column].table();
      int field = added[column].field();
      for (int at = from; at < to; at++) {
        int row = rowOf(field, at);
        items[ids.size++] =
            table instanceof SingleValuedRelation
                ? frame.graph.tx.idOf(table, row)
                : Ids.of(table.id, row);
      }
    }

    private boolean hasKnownNodes(int at) {
      for (int i = 0; i < checked.length; i++) {
        if (Ids.of(checked[i].table().id(), rowOf(checked[i].field(), at)) != wanted[i]) {
          return false;
        }
      }
      return true;
    }

    private int rowOf(int field, int at) {
      return switch (field) {
        case DerivedListMatch.Output.KEY -> (int) list.key(at);
        case DerivedListMatch.Output.NEIGHBOUR -> list.neighbour(at);
        default -> list.intField(field, at);
      };
    }
  }
}
