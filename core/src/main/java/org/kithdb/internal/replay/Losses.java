package org.kithdb.internal.replay;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Hashes;

/**
 * The transactions that have lately lost a conflict, so that none starves. The next try keeps the
 * turn while it is idle, and for four times as long after each further loss. One that is never
 * parked cannot lose.
 */
public final class Losses {
  private static final long LEAST_PATIENCE = Duration.ofMillis(50).toNanos();
  private static final long MOST_FIRST_PATIENCE = Duration.ofSeconds(1).toNanos();

  /** Others wait this long for it, and by default they give up after a minute. */
  private static final long MOST_PATIENCE = Duration.ofSeconds(16).toNanos();

  /** Longer than drivers wait before their first few tries. */
  private static final long MEMORY = Duration.ofSeconds(10).toNanos();

  private static final int SLOTS = 1 << 14;

  private record Loss(int hash, long patience, long age, long until) {}

  private final AtomicReferenceArray<@Nullable Loss> slots = new AtomicReferenceArray<>(SLOTS);

  /** How many nanoseconds a transaction may keep others waiting while it is idle. Mostly none. */
  public long patienceOf(Lineage lineage) {
    long own = lineage.instance().isPresent() ? patienceOf(lineage.instance().getAsInt()) : 0;
    return Math.max(own, patienceOf(lineage.kind()));
  }

  /** Notes the loss of a transaction that had this patience, and had lived this long. */
  public void lost(Lineage lineage, long patience, long ageNanos) {
    long first = Math.clamp(2 * ageNanos, LEAST_PATIENCE, MOST_FIRST_PATIENCE);
    long next = Math.clamp(4 * patience, first, MOST_PATIENCE);
    remember(lineage.kind(), next, ageNanos);
    lineage.instance().ifPresent(hash -> remember(hash, next, ageNanos));
  }

  /**
   * Notes a commit. A thread's next one is its next try. Clients share a kind, so there a commit
   * that was much quicker than the loser is another's.
   */
  public void committed(Lineage lineage, long ageNanos) {
    Loss loss = slots.get(slotOf(lineage.kind()));
    if (loss != null
        && loss.hash == lineage.kind()
        && (lineage.instance().isEmpty() || ageNanos >= loss.age / 2)) {
      slots.set(slotOf(lineage.kind()), null);
    }
  }

  private long patienceOf(int hash) {
    Loss loss = slots.get(slotOf(hash));
    return loss != null && loss.hash == hash && loss.until - System.nanoTime() > 0
        ? loss.patience
        : 0;
  }

  private void remember(int hash, long patience, long age) {
    long most = Math.max(patience, patienceOf(hash));
    slots.set(slotOf(hash), new Loss(hash, most, age, System.nanoTime() + MEMORY + 4 * patience));
  }

  private static int slotOf(int hash) {
    return Hashes.hash(hash) & (SLOTS - 1);
  }
}
