package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** OPTIONAL MATCH: gives each row's matches, or one row in which their variables are null. */
public final class LeftJoin implements Producer.Plan {
  private final Correlation match;
  private final Columns passed;
  private final List<Variable> adds;
  private final Columns added;
  private final int[] idColumns;
  private final int[] valueColumns;
  private final int originColumn;
  private final boolean weighs;
  private final int outerWeight;

  /** It adds those of the match's variables that are read later. */
  public LeftJoin(Correlation match, List<Variable> variables, Columns columns) {
    this.match = match;
    Columns inner = match.inner();
    weighs = inner.of(Columns.WEIGHT) >= 0;
    outerWeight = columns.of(Columns.WEIGHT);
    passed = weighs ? columns.dropping(Columns.WEIGHT) : columns;
    adds =
        weighs ? Stream.concat(Stream.of(Columns.WEIGHT), variables.stream()).toList() : variables;
    added = Columns.of(adds);
    idColumns = adds.stream().filter(Variable::holdsId).mapToInt(inner::of).toArray();
    valueColumns = adds.stream().filter(it -> !it.holdsId()).mapToInt(inner::of).toArray();
    originColumn = inner.of(Columns.ORIGIN);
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
    private final BatchSink start;
    private Batch in = out;

    /** The first outer row that has given nothing yet. */
    private int unmatched;

    Run(Frame frame, BatchSink next) {
      super(frame, next, passed, added.idCount(), added.valueCount());
      start = match.open(frame, this::takeMatches);
    }

    @Override
    public boolean accept(Batch batch) {
      in = batch;
      unmatched = 0;
      return start.accept(batch) && giveNullsBefore(batch.size) && flush(batch);
    }

    private boolean takeMatches(Batch matches) {
      for (int row = 0; row < matches.size; row++) {
        int origin = (int) matches.column(originColumn)[row];
        if (!giveNullsBefore(origin) || !give(origin, matches, row)) {
          return false;
        }
      }
      return true;
    }

    private boolean giveNullsBefore(int end) {
      while (unmatched < end) {
        if (!produce(in, unmatched)) {
          return false;
        }
      }
      return true;
    }

    /** Gives a row that has no match. */
    @Override
    protected boolean produce(Batch batch, int row) {
      return give(row, null, 0);
    }

    private boolean give(int origin, @Nullable Batch matches, int row) {
      for (int i = 0; i < idColumns.length; i++) {
        column(i).add(matches == null ? Ids.NULL : matches.column(idColumns[i])[row]);
      }
      if (weighs) {
        long[] weights = column(0).items;
        weights[waiting()] =
            Weights.multiply(
                matches == null ? 1 : weights[waiting()],
                outerWeight < 0 ? 1 : in.column(outerWeight)[origin]);
      }
      for (int i = 0; i < valueColumns.length; i++) {
        out.valueColumn(passed.keptValueCount() + i, waiting() + 1)[waiting()] =
            matches == null ? null : matches.values[valueColumns[i]][row];
      }
      unmatched = origin + 1;
      return added(in, origin, 1);
    }
  }
}
