package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Line;

/** What became of the rows of one input. For one thread at a time. */
final class RowTally {
  private final Map<String, Line> firstOmissions = new LinkedHashMap<>();
  private final Map<String, Long> omissions = new HashMap<>();
  private @Nullable KithException firstFault;
  private long sound;

  void add(CheckedBatch rows) {
    sound += rows.countSound() + rows.countMerged();
    if (firstFault == null && !rows.faults().isEmpty()) {
      firstFault = rows.faults().firstEntry().getValue();
    }
    rows.omissions()
        .forEach(
            (row, what) -> {
              firstOmissions.putIfAbsent(what, rows.batch.line(row));
              omissions.merge(what, 1L, Long::sum);
            });
  }

  /** When no row is sound, the fault lies in how the file was read, and skipping is no cure. */
  void requireSoundRow() {
    if (sound == 0 && firstFault != null) {
      throw new KithException(
          BadRows.reason(firstFault) + " Every row of this input is bad, so nothing was imported.");
    }
  }

  List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    firstOmissions.forEach(
        (what, line) -> {
          long more = omissions.getOrDefault(what, 1L) - 1;
          remarks.add(
              "%s: left out %s%s. To import such rows, use --keep-all-rows."
                  .formatted(line, what, more == 0 ? "" : ", and " + more + " more"));
        });
    return remarks;
  }
}
