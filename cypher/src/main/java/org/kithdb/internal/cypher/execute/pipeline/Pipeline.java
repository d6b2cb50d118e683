package org.kithdb.internal.cypher.execute.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.execute.batch.BatchStage;
import org.kithdb.internal.cypher.execute.batch.Splittable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;

/**
 * A run of batched operators. It has one of three starts: the frame's row, each time that one
 * comes; a scan; or the incoming rows, which it first collects.
 *
 * <p>Threads need many rows to share. So while there are few, it runs one producer at a time and
 * buffers its rows, and then hands those out as {@link Morsels} for all the stages that remain.
 */
public final class Pipeline implements Stage {
  /** With fewer rows, one hub among them would leave the other threads idle. */
  private static final int LEAST_TO_SPLIT = 64;

  private static final long MOST_BUFFERED_BYTES = 4 << 20;

  /**
   * A producer with the filters after it.
   *
   * @param input the columns that it is given
   * @param rows how many rows the planner expects of it
   */
  public record Segment(Columns input, BatchStage stages, double rows) {}

  /** The first segment as a source, and the rest of that segment's stages. */
  public record Source(Splittable scan, BatchStage filters) {}

  /**
   * How its work may be split among threads.
   *
   * @param source null unless it starts with a scan, from a single row
   * @param lastBuffered the last segment whose input may be held back
   */
  public record Splitting(@Nullable Source source, int lastBuffered) {}

  private final List<Segment> segments;
  private final Terminal terminal;
  private final @Nullable RowLoader imports;
  private final @Nullable Splitting splitting;

  /** For each segment, it and all after it. */
  private final BatchStage[] tails;

  /** How long it has lately taken. Threads race on it harmlessly. */
  private long recentNanos = Long.MAX_VALUE;

  /** With {@code imports}, it collects those variables of the incoming rows. */
  public Pipeline(
      List<Segment> segments,
      Terminal terminal,
      @Nullable RowLoader imports,
      @Nullable Splitting splitting) {
    this.segments = segments;
    this.terminal = terminal;
    this.imports = imports;
    this.splitting = splitting;
    List<BatchStage> stages = segments.stream().map(Segment::stages).toList();
    tails = new BatchStage[stages.size() + 1];
    Arrays.setAll(tails, first -> BatchStage.chain(stages.subList(first, stages.size())));
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, terminal.open(frame, next));
  }

  private final class Run implements Sink {
    private final Frame frame;
    private final Terminal.Run end;
    private final @Nullable RowBuffer incoming;
    private final Batch oneRow = Batch.ofOneRow();
    private @Nullable BatchSink direct;
    private boolean wanted = true;

    Run(Frame frame, Terminal.Run end) {
      this.frame = frame;
      this.end = end;
      incoming = imports == null ? null : new RowBuffer(segments.getFirst().input());
    }

    @Override
    public boolean accept() {
      if (incoming == null) {
        return start(null);
      }
      incoming.append(requireNonNull(imports), frame);
      if (wanted && isFull(incoming)) {
        // The operator before this one is still at work on the row.
        var last = new Batch(segments.getFirst().input());
        last.copy(incoming.rows, incoming.rows.size - 1, incoming.rows.size);
        drain(incoming);
        imports.load(last, 0, frame);
      }
      return wanted;
    }

    @Override
    public void finish() {
      if (incoming != null) {
        drain(incoming);
        wanted = true;
      }
      frame.graph.requireRunning();
      end.finish().run();
    }

    private boolean isFull(RowBuffer buffer) {
      return buffer.rows.size >= frame.tuning.waveRows() || buffer.bytes() > MOST_BUFFERED_BYTES;
    }

    private void drain(RowBuffer rows) {
      wanted = wanted && (rows.rows.size == 0 || start(rows));
      rows.clear();
    }

    private boolean start(@Nullable RowBuffer rows) {
      if (splitting == null || frame.isFork() || frame.graph.tx.scanThreads() == 1) {
        return runDirectly(rows);
      }
      long recent = recentNanos;
      long start = System.nanoTime();
      boolean isWanted =
          recent < frame.tuning.nanosBeforeSharing() ? runDirectly(rows) : split(rows, splitting);
      long nanos = System.nanoTime() - start;
      recentNanos = recent == Long.MAX_VALUE ? nanos : Math.max(nanos, recent / 2);
      return isWanted;
    }

    private boolean runDirectly(@Nullable RowBuffer rows) {
      if (direct == null) {
        direct = tails[0].open(frame, end.target());
      }
      if (rows == null) {
        oneRow.size = 1;
        return direct.accept(oneRow);
      }
      return rows.rows.size <= Batch.FULL
          ? direct.accept(rows.rows)
          : rows.reader(frame, direct).read(0, rows.rows.size);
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
        return new Morsels<>(frame, source.scan(), stages, end.target()).run();
      }
      // The few rows that pass would leave most morsels with nothing to do.
      var few = new Buffering(1, how);
      var target = new Gather(segments.get(1).input(), few);
      return new Morsels<>(frame, source.scan(), source.filters(), target).run() && few.drain();
    }

    /** Runs the segments from one on. */
    private boolean split(RowBuffer rows, int first, Splitting how) {
      if (rows.rows.size >= LEAST_TO_SPLIT || first >= how.lastBuffered()) {
        return new Morsels<>(frame, rows, tails[first], end.target()).run();
      }
      var next = new Buffering(first + 1, how);
      return segments.get(first).stages().open(frame, next).accept(rows.rows) && next.drain();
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
        return !isFull(rows) || drain();
      }

      boolean drain() {
        boolean isWanted = rows.rows.size == 0 || split(rows, segment, how);
        rows.clear();
        return isWanted;
      }
    }
  }
}
