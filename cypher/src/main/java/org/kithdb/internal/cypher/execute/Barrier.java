package org.kithdb.internal.cypher.execute;

import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.spill.ExternalSort;
import org.kithdb.internal.cypher.spill.SavedRow;
import org.kithdb.internal.cypher.spill.SortColumn;

/** Takes every row before it gives the first. */
record Barrier(RowMaterializer materializer) implements Stage {
  private static final SortColumn[] AS_THEY_CAME = {};

  @Override
  public Sink open(Frame frame, Sink next) {
    SavedRow row = materializer.newRow(0, 0);
    var rows = new ExternalSort(row, AS_THEY_CAME, frame.budget);
    return new Sink() {
      @Override
      public boolean accept() {
        materializer.save(frame, row);
        rows.add(row);
        return true;
      }

      @Override
      public void finish() {
        rows.drain(row, saved -> materializer.replay(saved, frame, next));
        next.finish();
      }
    };
  }
}
