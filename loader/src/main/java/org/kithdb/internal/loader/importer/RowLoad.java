package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.internal.loader.bulk.Turn;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.loader.Progress;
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
  private final @Nullable NodeMerge nodeMerge;
  private final @Nullable EdgeMerge edgeMerge;

  RowLoad(
      Destination graph,
      ImportPlan plan,
      IdSpaces ids,
      BadRows badRows,
      Workers workers,
      Progress progress,
      @Nullable KeylessNodes mergesWith) {
    this.graph = graph;
    this.plan = plan;
    this.ids = ids;
    this.badRows = badRows;
    this.workers = workers;
    this.progress = progress;
    this.nodes = new NodeAdmission(graph, plan, ids, badRows.areSkipped());
    if (mergesWith != null && graph instanceof LiveGraph live) {
      nodeMerge = new NodeMerge(live.tx(), ids, mergesWith);
      edgeMerge = new EdgeMerge(live.tx());
    } else {
      nodeMerge = null;
      edgeMerge = null;
    }
  }

  /** What a merge found in the database. */
  Optional<String> describeMerge() {
    return nodeMerge == null || edgeMerge == null
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "Nodes that were there, and are now up to date: %,d. Edges that were there: %,d.",
                nodeMerge.updated(),
                edgeMerge.paired()));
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
    var router = new Router(layout, ids);
    router
        .split(rows)
        .forEach(
            (target, origins) -> {
              var group = new RowGroup(rows, origins, target, plan.draft(target, layout.part));
              groups.add(group);
              additions.add(addition(group, router));
            });
    Runnable store =
        () -> groups.stream().filter(group -> group.countSound() > 0).forEach(graph::store);
    return () -> {
      additions.forEach(Runnable::run);
      badRows.take(rows);
      layout.part.noteBadLines(rows);
      groups.forEach(group -> group.resolve(graph));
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
  private Runnable addition(RowGroup group, Router router) {
    if (!group.target.holdsEdges()) {
      return () -> nodes.admit(group, nodeMerge);
    }
    if (!graph.isConcurrent()) {
      return () -> addEdges(group, find(group, router, 0), find(group, router, 1));
    }
    int[] sources = find(group, router, 0);
    int[] targets = find(group, router, 1);
    return () -> addEdges(group, sources, targets);
  }

  private void addEdges(RowGroup group, int[] sources, int[] targets) {
    int from = tableAt(group, 0).id;
    int to = tableAt(group, 1).id;
    for (int i = 0; edgeMerge != null && i < group.size(); i++) {
      if (group.isSound(i)
          && edgeMerge.take(group, i, Ids.of(from, sources[i]), Ids.of(to, targets[i]))) {
        group.rows.setMerged(group.origins[i]);
      }
    }
    if (group.draft.table instanceof Relation relation) {
      graph.addEdges(group, relation, sources, targets);
      return;
    }
    for (int i = 0; i < group.size(); i++) {
      if (group.isSound(i)) {
        group.added[i] =
            Ids.row(
                graph.addSharedEdge(
                    Ids.of(from, sources[i]), group.target.name(), Ids.of(to, targets[i])));
      }
    }
  }

  private StoredNodes tableAt(RowGroup group, int end) {
    return graph.schema().table(end == 0 ? group.target.source() : group.target.target());
  }

  /** The nodes at one end of a group's edges. Rejects the rows that refer to none. */
  private int[] find(RowGroup group, Router router, int end) {
    StoredNodes table = tableAt(group, end);
    int column = group.rows.layout.ends().get(end);
    int[] found = new int[group.size()];
    int[] inOwnTable = new int[group.size()];
    int count = 0;
    for (int i = 0; i < found.length; i++) {
      String label = router.labelAt(end, group.rows, group.origins[i]);
      if (label != null && ids.idsByLabel.areSpread(label)) {
        found[i] = ids.idsByLabel.row(label, IdMap.idIn(group.rows.cell(group.origins[i], column)));
      } else {
        inOwnTable[count++] = i;
      }
    }
    if (count > 0) {
      findInTable(group, Arrays.copyOf(inOwnTable, count), table, end, found);
    }
    for (int i = 0; i < found.length; i++) {
      if (found[i] < 0) {
        found[i] =
            ids.formerBearers(table.name())
                .get(IdMap.idIn(group.rows.cell(group.origins[i], column)));
      }
      if (found[i] < 0) {
        rejectDangling(group, i, column, table);
      }
    }
    return found;
  }

  private void findInTable(RowGroup group, int[] places, StoredNodes table, int end, int[] found) {
    HeaderLayout layout = group.rows.layout;
    int column = layout.ends().get(end);
    IdMap byId = ids.rows(layout.group(end == 0 ? Role.START_ID : Role.END_ID), table.name());
    PrimaryKey key = table.key(Long.MAX_VALUE);
    if (byId != null) {
      for (int i : places) {
        found[i] = byId.get(IdMap.idIn(group.rows.cell(group.origins[i], column)));
      }
    } else if (key == null) {
      throw layout.error(
          column,
          table + " has no key, so this column cannot refer to its nodes",
          "Name the property that holds their ids with --key, or import those nodes with these edges");
    } else if (key.property.type() == Type.LONG) {
      findNumbers(group, places, table, column, found);
    } else {
      ReadTx reader = graph.reader();
      for (int i : places) {
        Cell cell = group.rows.cell(group.origins[i], column);
        found[i] = cell.isNull() ? ReadTx.NONE : reader.find(table, cell.text());
      }
    }
  }

  /** Reads all keys first, so that the cache misses of the lookups can overlap. */
  private void findNumbers(
      RowGroup group, int[] places, StoredNodes table, int column, int[] found) {
    boolean decimalComma =
        Objects.requireNonNullElse(group.rows.layout.part.options.decimalComma(), false);
    boolean insisted = plan.insistsOnKeyType(table.name());
    long[] keys = new long[found.length];
    for (int i : places) {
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
    for (int i : places) {
      found[i] = reader.find(table, keys[i]);
    }
  }

  private static void rejectDangling(RowGroup group, int i, int column, StoredNodes table) {
    Cell cell = group.rows.cell(group.origins[i], column);
    if (group.rows.layout.part.input.isLink() && group.isSound(i) && CellShape.isMissing(cell)) {
      group.rows.setAside(group.origins[i]);
      return;
    }
    PrimaryKey primary = table.key(Long.MAX_VALUE);
    String key = primary == null ? "id" : primary.property.name();
    String cause =
        cell.isNull()
            ? "this end of the edge is empty"
            : "no %s has %s %s".formatted(table.name(), key, ValueVector.show(IdMap.idIn(cell)));
    group.reject(
        i,
        column,
        cause,
        group.rows.layout.part.input.isLink()
            ? "Add that node, correct this row, or use --skip-bad-rows"
            : DANGLING_REMEDY);
  }
}
