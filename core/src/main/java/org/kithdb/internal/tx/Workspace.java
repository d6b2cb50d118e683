package org.kithdb.internal.tx;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.Scratch;

/** The working memory that passes from one transaction to the next. */
public class Workspace {
  private static final int TEXT_BUFFER_BYTES = 4096;

  /** More than a query borrows. A snapshot that serves many queries leaves the rest as garbage. */
  private static final int MOST_POOLED = 32;

  private static final class Pool {
    @Nullable Object[] items = new Object[2];
    int lent;
    long loan;
  }

  /** For decoding strings. */
  final byte[] text = new byte[TEXT_BUFFER_BYTES];

  private @Nullable Pool[] pools = new Pool[0];

  /** Changes with each transaction, which is all it takes to get everything back. */
  private long loan;

  /** How many other threads may join a scan. */
  int helpers() {
    return 0;
  }

  final void takeBackAll() {
    loan++;
  }

  @SuppressWarnings("unchecked") // A pool holds only what its kind has created.
  public final <T> T borrow(Scratch<T> kind) {
    Pool pool = poolOf(kind.ordinal());
    if (pool.loan != loan) {
      pool.loan = loan;
      pool.lent = 0;
    }
    if (pool.lent == MOST_POOLED) {
      return kind.factory().get();
    }
    if (pool.lent == pool.items.length) {
      pool.items = Arrays.copyOf(pool.items, 2 * pool.lent);
    }
    Object item = pool.items[pool.lent];
    if (item == null) {
      item = kind.factory().get();
      pool.items[pool.lent] = item;
    }
    pool.lent++;
    return (T) item;
  }

  private Pool poolOf(int kind) {
    if (kind >= pools.length) {
      pools = Arrays.copyOf(pools, 2 * kind + 8);
    }
    Pool pool = pools[kind];
    if (pool == null) {
      pool = new Pool();
      pools[kind] = pool;
    }
    return pool;
  }
}
