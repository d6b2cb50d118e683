package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.loader.bulk.Turn;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.loader.Progress;

/** The first pass: finds the tables and labels that files name, and the shapes of their cells. */
record Survey(
    SchemaView known,
    ImportPlan plan,
    IdSpaces ids,
    Settings settings,
    Workers workers,
    Progress progress) {
  /** What a batch holds for one table. */
  private record Finding(
      TargetTable target,
      int rows,
      Map<String, ColumnProfile> profiles,
      Set<String> labels,
      List<Object> ids,
      List<IdsByLabel.Claim> claims) {}

  void read(InputPart part) {
    HeaderLayout layout = part.layout();
    Input input = part.input;
    if (layout.isEmpty() && (input.holdsEdges() || input.name() == null)) {
      return;
    }
    TargetTable only = new Router(layout, ids).only();
    if (only != null) {
      TableDraft _ = add(only, layout, false, 0);
    }
    if (only != null && input.holdsEdges() && !part.isJson() && layout.values().length == 0) {
      progress.advance(part.bytes());
    } else {
      readRows(part);
    }
  }

  /** A row of totals must not sway a type, so suspects wait until the sums are known. */
  private void readRows(InputPart part) {
    boolean mayHaveTotals =
        part.mayHaveOtherRows() && part.layout().headings.stream().allMatch(Heading::isPlain);
    var hasSuspects = new AtomicBoolean();
    part.read(
        workers,
        progress,
        (layout, batch) -> {
          var rows = new CheckedBatch(layout, batch);
          if (mayHaveTotals && setAside(rows, row -> Totals.isSuspect(rows, row))) {
            hasSuspects.set(true);
          }
          return survey(rows);
        });
    if (hasSuspects.get()) {
      part.totals = Totals.in(part, workers);
      part.read(
          workers,
          Progress.NONE,
          (layout, batch) -> {
            var rows = new CheckedBatch(layout, batch);
            setAside(rows, row -> !Totals.isSuspect(rows, row));
            return survey(rows);
          });
    }
  }

  private static boolean setAside(CheckedBatch rows, IntPredicate test) {
    int before = rows.countSound();
    for (int row = 0; row < rows.batch.size(); row++) {
      if (!rows.isRejected(row) && test.test(row)) {
        rows.setAside(row);
      }
    }
    return rows.countSound() < before;
  }

  private Turn.Step survey(CheckedBatch rows) {
    HeaderLayout layout = rows.layout;
    var router = new Router(layout, ids);
    List<Finding> findings = new ArrayList<>();
    router.split(rows).forEach((target, group) -> findings.add(examine(rows, target, group)));
    return () -> {
      if (settings.badRowsFile() == null && !rows.faults().isEmpty()) {
        throw rows.faults().firstEntry().getValue();
      }
      layout.part.widen(layout);
      findings.forEach(finding -> merge(finding, layout, router.only() == null));
      return () -> {};
    };
  }

  private Finding examine(CheckedBatch rows, TargetTable target, int[] group) {
    HeaderLayout layout = rows.layout;
    var found =
        new Finding(
            target,
            group.length,
            new LinkedHashMap<>(),
            new LinkedHashSet<>(),
            new ArrayList<>(),
            new ArrayList<>());
    rows.byColumn(group)
        .forEach(
            (column, places) -> {
              if (layout.isValue(column)) {
                int[] filled =
                    places.length == group.length
                        ? group
                        : Arrays.stream(places).map(i -> group[i]).toArray();
                found
                    .profiles()
                    .put(layout.header.get(column), ColumnProfile.of(rows, filled, column));
              }
            });
    if (!target.holdsEdges() && ids.idsByLabel.areNeeded()) {
      int column = layout.id(target.name(), known.findTable(target.name()));
      for (int row : group) {
        found.claims().addAll(ids.idsByLabel.claims(rows, row, target.name(), column));
      }
    }
    for (int i = 0; rows.hasLabels() && i < group.length; i++) {
      found.labels().addAll(rows.labels(group[i]));
    }
    if (!target.holdsEdges() && ids.needsOwners(layout.group(Role.ID))) {
      int column = layout.id(target.name(), known.findTable(target.name()));
      for (int i = 0; column != HeaderLayout.NONE && i < group.length; i++) {
        found.ids().add(IdMap.idIn(rows.cell(group[i], column)));
      }
    }
    return found;
  }

  private void merge(Finding found, HeaderLayout layout, boolean mixed) {
    TableDraft draft = add(found.target(), layout, mixed, found.rows());
    found.claims().forEach(ids.idsByLabel::add);
    plan.addLabels(draft, found.labels(), layout.part);
    Map<String, ColumnProfile> profiles = draft.profiles(layout.part);
    found
        .profiles()
        .forEach(
            (name, cells) -> profiles.computeIfAbsent(name, _ -> new ColumnProfile()).merge(cells));
    String group = layout.group(Role.ID);
    found.ids().forEach(id -> ids.addOwner(group, found.target().name(), id));
  }

  private TableDraft add(TargetTable target, HeaderLayout layout, boolean mixed, int rows) {
    if (!target.holdsEdges()) {
      ids.addTable(layout.group(Role.ID), target.name());
    }
    return plan.add(target, layout.part, mixed, rows, known);
  }
}
