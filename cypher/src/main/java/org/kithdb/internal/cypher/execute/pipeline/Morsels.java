package org.kithdb.internal.cypher.execute.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.execute.batch.BatchStage;
import org.kithdb.internal.cypher.execute.batch.Splittable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.QueryException;

/**
 * Runs some stages over all rows of a source. It starts on the calling thread, and calls in others
 * once its own pace says that enough is left. A wave that fails or runs out of room is done again
 * on the one thread, which then spills, or raises the very error that it would have met alone.
 *
 * @param <P> what each thread gathers
 */
final class Morsels<P extends Target.Part> {
  /** The share of the source by which the pace is first judged. */
  private static final int FIRST_STEP = 64;

  private enum Outcome {
    WANTED,
    UNWANTED,
    ABANDONED
  }

  /** Ends a wave, in which some part has no room. */
  private static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1;

    Overflow() {
      super(null, null, false, false);
    }
  }

  private final Frame frame;
  private final Splittable source;
  private final BatchStage stages;
  private final Target<P> target;
  private final Pace pace;
  private final Splittable.Reader own;

  /** It may run many times, on a source whose rows change in between. */
  Morsels(Frame frame, Splittable source, BatchStage stages, Target<P> target, Pace pace) {
    this.pace = pace;
    this.frame = frame;
    this.source = source;
    this.stages = stages;
    this.target = target;
    own = source.reader(frame, stages.open(frame, target));
  }

  /** Returns false if the target wants no more rows. */
  boolean run() {
    long size = source.size(frame);
    long start = System.nanoTime();
    long done = 0;
    do {
      long end = Math.min(size, done + Math.max(done, Math.ceilDiv(size, FIRST_STEP)));
      if (!own.read(done, end)) {
        return false;
      }
      done = end;
    } while (done < size && !isWorthSharing(System.nanoTime() - start, done, size));
    while (done < size) {
      long wave =
          Math.min(Math.min(size - done, Integer.MAX_VALUE), target.wave(done, frame.tuning));
      Outcome outcome = share(done, (int) wave);
      if (outcome != Outcome.WANTED) {
        return outcome == Outcome.ABANDONED && own.read(done, size);
      }
      done += wave;
    }
    return true;
  }

  private boolean isWorthSharing(long nanos, long done, long size) {
    return size - done > 1
        && (double) nanos / done * (size - done) >= frame.tuning.nanosBeforeSharing();
  }

  private Outcome share(long first, int count) {
    Queue<Frame> forks = new ConcurrentLinkedQueue<>();
    frame.now();
    long start = System.nanoTime();
    try {
      List<Worker> workers;
      try {
        workers = frame.graph.tx.scan(count, tx -> new Worker(fork(tx, forks), first));
      } catch (Overflow | QueryException | LimitException _) {
        return Outcome.ABANDONED;
      }
      long shared = System.nanoTime();
      Outcome outcome = merge(workers);
      if (target.mergeRepeatsWork()) {
        pace.merged(workers.size(), shared - start, System.nanoTime() - shared);
      }
      return outcome;
    } finally {
      forks.forEach(Frame::close);
    }
  }

  private Frame fork(ReadTx tx, Queue<Frame> forks) {
    Frame fork = frame.fork(tx);
    forks.add(fork);
    return fork;
  }

  private Outcome merge(List<Worker> workers) {
    List<P> parts = new ArrayList<>();
    List<Target.Piece<P>> pieces = new ArrayList<>();
    for (Worker worker : workers) {
      parts.add(worker.part);
      pieces.addAll(worker.pieces);
    }
    if (!target.hasRoomFor(parts)) {
      return Outcome.ABANDONED;
    }
    pieces.sort(Comparator.comparingLong(Target.Piece::position));
    return target.merge(parts, pieces) ? Outcome.WANTED : Outcome.UNWANTED;
  }

  private final class Worker implements ScanWorker {
    final P part;
    final List<Target.Piece<P>> pieces = new ArrayList<>();
    private final Splittable.Reader reader;
    private final long first;

    Worker(Frame fork, long first) {
      this.first = first;
      part = target.newPart(fork);
      reader = source.reader(fork, stages.open(fork, part));
    }

    @Override
    public void visit(int from, int to) {
      int before = part.size();
      if (!reader.read(first + from, first + to)) {
        throw new Overflow();
      }
      if (part.size() > before) {
        pieces.add(new Target.Piece<>(from, part, before, part.size()));
      }
    }
  }
}
