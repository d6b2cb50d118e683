package org.kithdb.internal.loader.importer;

import java.util.Queue;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The {@link IdMap}s of one import, which share a part of the heap and are freed together. */
final class IdMaps implements AutoCloseable {
  /** A map under this fraction of the budget frees too little to be worth moving. */
  private static final int SMALL = 64;

  private final long heapBudget;
  private final OffHeapMap.@Nullable Provider provider;
  private final AtomicLong heapUsed = new AtomicLong();
  private final Queue<SpilledIds> spilled = new ConcurrentLinkedQueue<>();

  IdMaps(long memoryLimit) {
    this(
        Math.min(Runtime.getRuntime().maxMemory() / 3, memoryLimit / 4),
        ServiceLoader.load(OffHeapMap.Provider.class, IdMaps.class.getClassLoader())
            .findFirst()
            .orElse(null));
  }

  IdMaps(long heapBudget, OffHeapMap.@Nullable Provider provider) {
    this.heapBudget = heapBudget;
    this.provider = provider;
  }

  IdMap create() {
    return new IdMap(this);
  }

  /**
   * Notes that a map has grown by {@code added} bytes of heap to {@code held}.
   *
   * @return where it must move its ids, or null if they stay
   */
  @Nullable SpilledIds charge(long added, long held) {
    if (heapUsed.addAndGet(added) <= heapBudget || held < heapBudget / SMALL || provider == null) {
      return null;
    }
    heapUsed.addAndGet(-held);
    var ids = new SpilledIds(provider);
    spilled.add(ids);
    return ids;
  }

  /** No thread may use a map during or after this. */
  @Override
  public void close() {
    for (SpilledIds ids; (ids = spilled.poll()) != null; ) {
      ids.close();
    }
  }
}
