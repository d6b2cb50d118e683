package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;

/**
 * Runs an operator that works a row at a time, and that holds none back, on each row of a batch.
 */
public final class RowAdapter implements Producer.Plan {
  /** A batch of large values is passed on before it is full. */
  private static final long MOST_BYTES = 1 << 18;

  private final Stage stage;
  private final Columns columns;
  private final List<Variable> adds;
  private final Columns added;
  private final RowLoader inputs;
  private final RowLoader outputs;
  private final RowLoader saver;

  public RowAdapter(Stage stage, Set<Variable> reads, List<Variable> adds, Columns columns) {
    this.stage = stage;
    this.columns = columns;
    this.adds = adds;
    added = Columns.of(adds);
    inputs = columns.loader(reads);
    outputs = columns.then(adds).loader(adds);
    saver = added.loader(adds);
  }

  @Override
  public List<Variable> adds() {
    return adds;
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final Sink start;
    private final Batch saved = new Batch(added);
    private Batch in = saved;
    private int row;
    private long bytes;
    private boolean wanted;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, added.idCount(), added.valueCount());
      start = stage.open(frame, Sink.last(this::take));
    }

    @Override
    protected boolean produce(Batch batch, int at) {
      in = batch;
      row = at;
      wanted = true;
      inputs.load(batch, at, frame);
      start.accept();
      return wanted;
    }

    private boolean take() {
      bytes = (waiting() == 0 ? 0 : bytes) + outputs.store(frame, out, waiting());
      note(row, 1);
      if (waiting() >= capacity || bytes > MOST_BYTES) {
        // Later operators load other rows into the frame, in which this one is still at work.
        saver.store(frame, saved, 0);
        wanted = flush(in);
        inputs.load(in, row, frame);
        saver.load(saved, 0, frame);
      }
      return wanted;
    }
  }
}
