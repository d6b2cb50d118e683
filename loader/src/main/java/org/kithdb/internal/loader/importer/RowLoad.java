package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.internal.loader.bulk.Turn;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.loader.Progress;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/**
 * The second pass. Batches are converted side by side, and take turns to be given their rows. They
 * find their ends and store their values side by side too, if the destination allows it.
 */
final class RowLoad {
  static final String DANGLING_REMEDY =
      "Add that node, correct this row, name other columns with --ends, or use --skip-bad-rows";

  private final Destination graph;
  private final ImportPlan plan;
  private final IdSpaces ids;
  private final BadRows badRows;
  private final Workers workers;
  private final Progress progress;
  private final NodeAdmission nodes;

  RowLoad(
      Destination graph,
      ImportPlan plan,
      IdSpaces ids,
      BadRows badRows,
      Workers workers,
      Progress progress) {
    this.graph = graph;
    this.plan = plan;
    this.ids = ids;
    this.badRows = badRows;
    this.workers = workers;
    this.progress = progress;
    this.nodes = new NodeAdmission(graph, ids, badRows.areSkipped());
  }

  void read(InputPart part, RowTally tally) {
    if (!part.layout().isEmpty()) {
      part.read(workers, progress, (layout, batch) -> convert(layout, batch, tally));
    }
  }

  private Turn.Step convert(HeaderLayout layout, RowBatch batch, RowTally tally) {
    var rows = new CheckedBatch(layout, batch);
    List<RowGroup> groups = new ArrayList<>();
    List<Runnable> additions = new ArrayList<>();
    new Router(layout, ids)
        .split(rows)
        .forEach(
            (target, origins) -> {
              var group = new RowGroup(rows, origins, plan.draft(target, layout.part));
              groups.add(group);
              additions.add(addition(group));
            });
    Runnable store = () -> groups.forEach(graph::store);
    return () -> {
      additions.forEach(Runnable::run);
      badRows.take(rows);
      tally.add(rows);
      groups.forEach(group -> group.draft.addedRows += group.countSound());
      if (graph.isConcurrent()) {
        return store;
      }
      store.run();
      return () -> {};
    };
  }

  /** Returns what must be done in turn to give a group its rows. */
  private Runnable addition(RowGroup group) {
    if (!(group.table instanceof Relation relation)) {
      return () -> nodes.admit(group);
    }
    if (!graph.isConcurrent()) {
      return () ->
          graph.addEdges(group, relation, find(group, relation, 0), find(group, relation, 1));
    }
    int[] sources = find(group, relation, 0);
    int[] targets = find(group, relation, 1);
    return () -> graph.addEdges(group, relation, sources, targets);
  }

  /** The nodes at one end of a group's edges. Rejects the rows that refer to none. */
  private int[] find(RowGroup group, Relation relation, int end) {
    HeaderLayout layout = group.rows.layout;
    NodeTable table = end == 0 ? relation.source() : relation.target();
    int column = layout.ends().get(end);
    IdMap byId = ids.rows(layout.group(end == 0 ? Role.START_ID : Role.END_ID), table.name());
    Type keyType = table.key().map(Property::type).orElse(null);
    if (byId == null && keyType == null && group.size() > 0) {
      throw layout.error(
          column,
          table.name() + " has no key, so this column cannot refer to its nodes",
          "Import those nodes with these edges, and name their ids with --key or :ID");
    }
    int[] found = new int[group.size()];
    if (byId != null) {
      Arrays.setAll(found, i -> byId.get(IdMap.idIn(group.rows.cell(group.origins[i], column))));
    } else if (keyType == Type.LONG) {
      findNumbers(group, table, column, found);
    } else {
      ReadTx reader = graph.reader();
      for (int i = 0; i < found.length; i++) {
        Cell cell = group.rows.cell(group.origins[i], column);
        found[i] = cell.isNull() ? ReadTx.NONE : reader.find(table, cell.text());
      }
    }
    for (int i = 0; i < found.length; i++) {
      if (found[i] < 0) {
        rejectDangling(group, i, column, table);
      }
    }
    return found;
  }

  /** Reads all keys first, so that the cache misses of the lookups can overlap. */
  private void findNumbers(RowGroup group, NodeTable table, int column, int[] found) {
    boolean decimalComma =
        Objects.requireNonNullElse(group.rows.layout.part.options.decimalComma(), false);
    boolean insisted = plan.insistsOnKeyType(table.name());
    long[] keys = new long[found.length];
    for (int i = 0; i < keys.length; i++) {
      Cell cell = group.rows.cell(group.origins[i], column);
      if (!insisted && !cell.isEmpty() && Numbers.isCode(cell)) {
        rejectDangling(group, i, column, table);
      }
      try {
        keys[i] = Numbers.whole(cell, decimalComma);
      } catch (NumberFormatException | ArithmeticException _) {
        rejectDangling(group, i, column, table);
      }
    }
    ReadTx reader = graph.reader();
    for (int i = 0; i < keys.length; i++) {
      found[i] = reader.find(table, keys[i]);
    }
  }

  private static void rejectDangling(RowGroup group, int i, int column, NodeTable table) {
    Cell cell = group.rows.cell(group.origins[i], column);
    String key = table.key().map(Property::name).orElse("id");
    String cause =
        cell.isNull()
            ? "this end of the edge is empty"
            : "no %s has %s %s".formatted(table.name(), key, ValueVector.show(IdMap.idIn(cell)));
    group.reject(i, column, cause, DANGLING_REMEDY);
  }
}
