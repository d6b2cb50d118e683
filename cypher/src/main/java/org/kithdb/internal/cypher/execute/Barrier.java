package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** Takes every row before it gives the first. */
record Barrier(RowMaterializer materializer) implements Stage {
  @Override
  public Sink open(Frame frame, Sink next) {
    return new Sink() {
      private final List<RowMaterializer.Row> rows = new ArrayList<>();

      @Override
      public boolean accept() {
        return rows.add(materializer.save(frame, rows.isEmpty() ? null : rows.getLast()));
      }

      @Override
      public void finish() {
        materializer.replay(rows, frame, next);
        rows.clear();
        next.finish();
      }
    };
  }
}
