package org.kithdb.internal.loader.importer;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.loader.Progress;

/**
 * Reads a column again if it had too many values for the survey to find 1.1 and 1.10 among them.
 */
record TwinSearch(ImportPlan plan, IdSpaces ids, Workers workers) {
  void settle(TableDraft draft) {
    Map<String, TrailingZeros> surveyed = new HashMap<>();
    for (InputPart part : draft.parts()) {
      draft
          .profiles(part)
          .forEach(
              (name, cells) ->
                  surveyed.computeIfAbsent(name, _ -> new TrailingZeros()).merge(cells.zeros));
    }
    surveyed.forEach(
        (name, zeros) -> {
          if (zeros.isUndecided() && !ColumnNames.suggestsQuantity(name)) {
            search(draft, name);
          }
        });
  }

  private void search(TableDraft draft, String name) {
    var all = new TrailingZeros();
    for (InputPart part : draft.parts()) {
      ColumnProfile cells = draft.profiles(part).get(name);
      if (cells != null) {
        read(part, draft, name, all);
        if (all.twins() != null) {
          cells.zeros.merge(all);
          return;
        }
      }
    }
  }

  private void read(InputPart part, TableDraft draft, String name, TrailingZeros all) {
    part.read(
        workers,
        Progress.NONE,
        (layout, batch) -> {
          var rows = new CheckedBatch(layout, batch);
          int[] group =
              new Router(layout, ids)
                  .split(rows).entrySet().stream()
                      .filter(it -> plan.draft(it.getKey(), part).equals(draft))
                      .flatMapToInt(it -> IntStream.of(it.getValue()))
                      .toArray();
          int column = layout.header.indexOf(name);
          TrailingZeros found =
              column < 0 ? new TrailingZeros() : ColumnProfile.of(rows, group, column).zeros;
          return () -> {
            all.mergeExactly(found);
            return () -> {};
          };
        });
  }
}
