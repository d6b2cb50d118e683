package org.kithdb.internal.cypher.execute.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.execute.batch.BatchStage;
import org.kithdb.internal.cypher.execute.batch.Splittable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/**
 * A pipeline's stages, and the ways to run them. Threads need many rows to share. So while there
 * are few, it runs one producer at a time and buffers its rows, and then hands those out as {@link
 * Morsels} for all the stages that remain.
 */
public final class Segments {
  /** With fewer rows, one hub among them would leave the other threads idle. */
  private static final int LEAST_TO_SPLIT = 64;

  /**
   * A producer with the filters after it.
   *
   * @param input the columns that it is given
   * @param rows how many rows the planner expects of it
   */
  public record Segment(Columns input, BatchStage stages, double rows) {}

  /** The first segment's producer, if it is a scan, and that segment's other stages. */
  public record Source(Splittable scan, BatchStage filters) {}

  /**
   * How the work may be split among threads.
   *
   * @param lastBuffered the last segment whose input may be held back
   */
  public record Splitting(@Nullable Source source, int lastBuffered) {}

  private final List<Segment> segments;
  private final @Nullable Splitting splitting;

  /** For each segment, it and all after it. */
  private final BatchStage[] tails;

  private final Pace pace = new Pace();

  public Segments(List<Segment> segments, @Nullable Splitting splitting) {
    this.segments = segments;
    this.splitting = splitting;
    List<BatchStage> stages = segments.stream().map(Segment::stages).toList();
    tails = new BatchStage[stages.size() + 1];
    Arrays.setAll(tails, first -> BatchStage.chain(stages.subList(first, stages.size())));
  }

  Columns input() {
    return segments.getFirst().input();
  }

  Run open(Frame frame, Target<?> target) {
    return new Run(frame, target);
  }

  /**
   * It opens each stage once, since a stage keeps what it has borrowed until the statement ends.
   */
  final class Run {
    private final Frame frame;
    private final Target<?> target;
    private @Nullable BatchSink direct;
    private @Nullable BooleanSupplier shared;

    private Run(Frame frame, Target<?> target) {
      this.frame = frame;
      this.target = target;
    }

    /**
     * Runs from some rows, which it leaves as they are, or else from the frame's. Every call must
     * give the same buffer. Returns false if the target wants no more.
     */
    boolean from(@Nullable RowBuffer rows) {
      if (splitting == null || frame.isFork() || frame.graph.tx.scanThreads() == 1) {
        return runDirectly(rows);
      }
      long start = System.nanoTime();
      boolean isWanted;
      if (pace.suggestsSharing(frame.tuning)) {
        shared = shared == null ? openShared(rows, splitting) : shared;
        isWanted = shared.getAsBoolean();
      } else {
        isWanted = runDirectly(rows);
      }
      pace.ran(System.nanoTime() - start);
      return isWanted;
    }

    private boolean runDirectly(@Nullable RowBuffer rows) {
      if (direct == null) {
        direct = tails[0].open(frame, target);
      }
      return rows == null ? direct.accept(Batch.ofOneRow()) : rows.readAll(direct);
    }

    private BooleanSupplier openShared(@Nullable RowBuffer rows, Splitting how) {
      if (rows != null) {
        return new Buffered(rows, 0, how)::run;
      }
      Source source = how.source();
      if (source == null) {
        var start = new RowBuffer(Columns.NONE);
        start.append(Batch.ofOneRow(), frame);
        return new Buffered(start, 0, how)::run;
      }
      if (how.lastBuffered() == 0 || segments.getFirst().rows() >= Batch.FULL) {
        BatchStage stages = BatchStage.chain(List.of(source.filters(), tails[1]));
        return new Morsels<>(frame, source.scan(), stages, target, pace)::run;
      }
      // The few rows that pass would leave most morsels with nothing to do.
      var few = new Buffered(1, how);
      var gather = new Gather(segments.get(1).input(), few);
      var scan = new Morsels<>(frame, source.scan(), source.filters(), gather, pace);
      return () -> scan.run() && few.drain();
    }

    /** The input of a segment, from which it and the later ones run. */
    private final class Buffered implements BatchSink {
      private final RowBuffer rows;
      private final int segment;
      private final Splitting how;
      private @Nullable Morsels<?> morsels;
      private @Nullable BooleanSupplier oneSegment;

      Buffered(int segment, Splitting how) {
        this(new RowBuffer(segments.get(segment).input()), segment, how);
      }

      Buffered(RowBuffer rows, int segment, Splitting how) {
        this.rows = rows;
        this.segment = segment;
        this.how = how;
      }

      @Override
      public boolean accept(Batch batch) {
        rows.append(batch, frame);
        return !rows.isFull(frame.tuning) || drain();
      }

      boolean drain() {
        boolean isWanted = rows.rows.size == 0 || run();
        rows.clear();
        return isWanted;
      }

      boolean run() {
        if (rows.rows.size >= LEAST_TO_SPLIT || segment >= how.lastBuffered()) {
          if (morsels == null) {
            morsels = new Morsels<>(frame, rows, tails[segment], target, pace);
          }
          return morsels.run();
        }
        if (oneSegment == null) {
          var next = new Buffered(segment + 1, how);
          BatchSink stages = segments.get(segment).stages().open(frame, next);
          oneSegment = () -> rows.readAll(stages) && next.drain();
        }
        return oneSegment.getAsBoolean();
      }
    }
  }
}
