package org.kithdb.internal.cypher.execute.pipeline;

import java.util.Arrays;
import java.util.List;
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

  final class Run {
    private final Frame frame;
    private final Target<?> target;
    private @Nullable BatchSink direct;

    private Run(Frame frame, Target<?> target) {
      this.frame = frame;
      this.target = target;
    }

    /**
     * Runs from some rows, which it leaves as they are, or else from the frame's. Returns false if
     * the target wants no more.
     */
    boolean from(@Nullable RowBuffer rows) {
      if (splitting == null || frame.isFork() || frame.graph.tx.scanThreads() == 1) {
        return runDirectly(rows);
      }
      long start = System.nanoTime();
      boolean isWanted =
          pace.suggestsSharing(frame.tuning) ? split(rows, splitting) : runDirectly(rows);
      pace.ran(System.nanoTime() - start);
      return isWanted;
    }

    private boolean runDirectly(@Nullable RowBuffer rows) {
      if (direct == null) {
        direct = tails[0].open(frame, target);
      }
      return rows == null ? direct.accept(Batch.ofOneRow()) : rows.readAll(direct);
    }

    private boolean split(@Nullable RowBuffer rows, Splitting how) {
      if (rows != null) {
        return split(rows, 0, how);
      }
      Source source = how.source();
      if (source == null) {
        var start = new RowBuffer(Columns.NONE);
        start.append(Batch.ofOneRow(), frame);
        return split(start, 0, how);
      }
      if (how.lastBuffered() == 0 || segments.getFirst().rows() >= Batch.FULL) {
        BatchStage stages = BatchStage.chain(List.of(source.filters(), tails[1]));
        return new Morsels<>(frame, source.scan(), stages, target, pace).run();
      }
      // The few rows that pass would leave most morsels with nothing to do.
      var few = new Buffering(1, how);
      var gather = new Gather(segments.get(1).input(), few);
      return new Morsels<>(frame, source.scan(), source.filters(), gather, pace).run()
          && few.drain();
    }

    /** Runs the segments from one on. */
    private boolean split(RowBuffer rows, int first, Splitting how) {
      if (rows.rows.size >= LEAST_TO_SPLIT || first >= how.lastBuffered()) {
        return new Morsels<>(frame, rows, tails[first], target, pace).run();
      }
      var next = new Buffering(first + 1, how);
      return rows.readAll(segments.get(first).stages().open(frame, next)) && next.drain();
    }

    /** Collects the input of a segment. */
    private final class Buffering implements BatchSink {
      private final int segment;
      private final Splitting how;
      private final RowBuffer rows;

      Buffering(int segment, Splitting how) {
        this.segment = segment;
        this.how = how;
        rows = new RowBuffer(segments.get(segment).input());
      }

      @Override
      public boolean accept(Batch batch) {
        rows.append(batch, frame);
        return !rows.isFull(frame.tuning) || drain();
      }

      boolean drain() {
        boolean isWanted = rows.rows.size == 0 || split(rows, segment, how);
        rows.clear();
        return isWanted;
      }
    }
  }
}
