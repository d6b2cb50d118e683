package org.kithdb.traverse;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.IntBinaryOperator;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.Scratch;

/**
 * The best few rows of those offered, in order: highest <em>score</em> first, then lowest
 * <em>tie</em>. Negate either to turn its order round.
 *
 * <p>Once it is full, {@link #admits} ends a scan of a sorted list early:
 *
 * {@snippet :
 * TopK newest = TopK.borrow(tx, 20);
 * for (posts.seekEnd(author); posts.previous() && newest.admits(posts.key()); ) {
 *   newest.offer(posts.key(), tx.getLong(id, posts.neighbour()), posts.neighbour());
 * }
 * }
 */
public final class TopK {
  /** The most rows that can be kept. An offer moves the rows that it beats; for more, sort. */
  public static final int MAX_ROWS = 1000;

  private static final Scratch<TopK> KIND = Scratch.of(TopK::new);

  private long[] scores = {};
  private long[] ties = {};

  /** A row in the high half, and its detail in the low. */
  private long[] entries = {};

  private IntBinaryOperator lastResort = Integer::compare;
  private int limit;
  private int size;
  private long bound;

  private TopK() {}

  /** Borrows an empty list for {@code limit} rows. Among equals, the first offered wins. */
  public static TopK borrow(ReadTx tx, int limit) {
    return borrow(tx, limit, (_, _) -> 0);
  }

  /**
   * Borrows an empty list for {@code limit} rows. Rows of equal score and tie are ordered by {@code
   * lastResort}, a comparator of rows, which suits keys that are not numbers.
   */
  public static TopK borrow(ReadTx tx, int limit, IntBinaryOperator lastResort) {
    if (limit < 1 || limit > MAX_ROWS) {
      throw new IllegalArgumentException(
          "A top-k keeps from 1 to %s rows, not %s.".formatted(MAX_ROWS, limit));
    }
    TopK top = tx.borrow(KIND);
    if (top.scores.length < limit) {
      top.scores = new long[limit];
      top.ties = new long[limit];
      top.entries = new long[limit];
    }
    top.limit = limit;
    top.lastResort = lastResort;
    top.clear();
    return top;
  }

  /**
   * Ranks on all cores. Each thread of a {@linkplain ReadTx#scan scan} of {@code size} numbers gets
   * a list of its own, and the best of them all are returned. Equals are in no fixed order.
   */
  public static TopK scan(
      ReadTx tx, int limit, int size, BiFunction<ReadTx, TopK, ScanWorker> newWorker) {
    Queue<TopK> parts = new ConcurrentLinkedQueue<>();
    tx.scan(
        size,
        view -> {
          TopK own = borrow(view, limit);
          parts.add(own);
          return newWorker.apply(view, own);
        });
    TopK best = parts.remove();
    parts.forEach(best::offerAll);
    return best;
  }

  /** Whether a row with this score might still be kept. If not, no lower score can be. */
  public boolean admits(long score) {
    return score >= bound;
  }

  /** Whether a row with this score and this tie might still be kept. */
  public boolean admits(long score, long tie) {
    return score > bound || (score == bound && (size < limit || tie <= ties[limit - 1]));
  }

  /** Keeps a row if it is among the best so far. */
  public void offer(long score, long tie, int row) {
    offer(score, tie, row, 0);
  }

  /** As {@link #offer(long, long, int)}, with a {@link #detail} to keep beside the row. */
  public void offer(long score, long tie, int row, int detail) {
    if (isFull() && !beats(score, tie, row, limit - 1)) {
      return;
    }
    size = Math.min(size + 1, limit);
    int rank = size - 1;
    for (; rank > 0 && beats(score, tie, row, rank - 1); rank--) {
      scores[rank] = scores[rank - 1];
      ties[rank] = ties[rank - 1];
      entries[rank] = entries[rank - 1];
    }
    scores[rank] = score;
    ties[rank] = tie;
    entries[rank] = (long) row << 32 | Integer.toUnsignedLong(detail);
    if (isFull()) {
      bound = scores[limit - 1];
    }
  }

  /** Offers every row that another list keeps, such as one thread's part of a scan. */
  public void offerAll(TopK other) {
    for (int rank = 0; rank < other.size; rank++) {
      offer(other.score(rank), other.tie(rank), other.row(rank), other.detail(rank));
    }
  }

  private boolean beats(long score, long tie, int row, int rank) {
    if (score != scores[rank]) {
      return score > scores[rank];
    }
    return tie != ties[rank] ? tie < ties[rank] : lastResort.applyAsInt(row, row(rank)) < 0;
  }

  /** The number of rows kept. */
  public int size() {
    return size;
  }

  /** Whether it holds as many rows as it may. */
  public boolean isFull() {
    return size == limit;
  }

  /** The row at a rank; 0 is the best. */
  public int row(int rank) {
    return (int) (entries[Objects.checkIndex(rank, size)] >> 32);
  }

  /** The detail that came with the row at a rank. */
  public int detail(int rank) {
    return (int) entries[Objects.checkIndex(rank, size)];
  }

  /** The score of the row at a rank. */
  public long score(int rank) {
    return scores[Objects.checkIndex(rank, size)];
  }

  /** The tie of the row at a rank. */
  public long tie(int rank) {
    return ties[Objects.checkIndex(rank, size)];
  }

  /** Forgets every row. */
  public void clear() {
    size = 0;
    bound = Long.MIN_VALUE;
  }
}
