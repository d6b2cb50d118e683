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
  private static final long MOST_PATIENCE = Duration.ofDays(1).toNanos();

  /** Longer than drivers wait before their first few tries. */
  private static final long MEMORY = Duration.ofSeconds(10).toNanos();

  private static final int SLOTS = 1 << 14;

  private record Loss(int hash, long patience, long until) {}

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
    remember(lineage.kind(), next);
    lineage.instance().ifPresent(hash -> remember(hash, next));
  }

  public void committed(Lineage lineage) {
    if (patienceOf(lineage.kind()) > 0) {
      slots.set(slotOf(lineage.kind()), null);
    }
  }

  private long patienceOf(int hash) {
    Loss loss = slots.get(slotOf(hash));
    return loss != null && loss.hash == hash && loss.until - System.nanoTime() > 0
        ? loss.patience
        : 0;
  }

  private void remember(int hash, long patience) {
    long most = Math.max(patience, patienceOf(hash));
    slots.set(slotOf(hash), new Loss(hash, most, System.nanoTime() + MEMORY + 4 * patience));
  }

  private static int slotOf(int hash) {
    return Hashes.hash(hash) & (SLOTS - 1);
  }
}
