package org.kithdb.internal.tx;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.store.Version;

/**
 * The snapshot that new readers get, and the versions that present ones hold.
 *
 * <p>A reader claims a seat by pinning every version, then takes the snapshot and narrows the pin.
 * The writer looks at the snapshot first and the seats second, so it can miss neither. A thread
 * returns to the seat it last had, so readers share no cache line that one of them writes.
 */
public final class Readers {
  private static final long VACANT = Long.MAX_VALUE;
  private static final long EVERY_VERSION = 0;

  /** The pin lies in the middle of an array that is wider than a pair of cache lines. */
  private static final int PIN = 16;

  /** Bounded, since a reader that ran out of memory on the way never sits down. */
  private static final long SITTING_DOWN_NANOS = 1_000_000_000;

  private static final ThreadLocal<int[]> LAST_SEAT = ThreadLocal.withInitial(() -> new int[1]);

  /** A place for one reader at a time. */
  static final class Seat extends Workspace {
    private final AtomicLongArray padded = new AtomicLongArray(2 * PIN);
    private final int helpers;
    private @Nullable ReadTransaction occupant;

    private Seat(int helpers) {
      this.helpers = helpers;
      padded.set(PIN, EVERY_VERSION);
    }

    @Override
    int helpers() {
      return helpers;
    }

    private boolean claim() {
      return padded.get(PIN) == VACANT && padded.compareAndSet(PIN, VACANT, EVERY_VERSION);
    }

    private <T extends ReadTransaction> T give(T tx) {
      long version = tx.version;
      occupant = tx;
      padded.setRelease(PIN, version);
      return tx;
    }

    /** Waits for a reader that has claimed the seat to sit down, or to be turned away. */
    private @Nullable ReadTransaction awaitOccupant() {
      long start = System.nanoTime();
      while (padded.get(PIN) != VACANT
          && occupant == null
          && System.nanoTime() - start < SITTING_DOWN_NANOS) {
        LockSupport.parkNanos(10_000);
      }
      return occupant;
    }

    void leave() {
      occupant = null;
      padded.setRelease(PIN, VACANT);
    }
  }

  private final Catalog catalog;
  private final int scanThreads;
  private volatile Seat[] seats = {};
  private volatile Snapshot visible;
  private volatile boolean closed;

  public Readers(Catalog catalog, Snapshot first, int scanThreads) {
    this.scanThreads = scanThreads;
    this.catalog = catalog;
    visible = first;
  }

  public Snapshot visible() {
    return visible;
  }

  /** Shows new readers a later state. */
  public void publish(Snapshot snapshot) {
    visible = snapshot;
  }

  public ReadTransaction begin() {
    Seat seat = admit();
    Snapshot snapshot = visible;
    return seat.give(new ReadTransaction(catalog, snapshot.version(), snapshot.commit(), seat));
  }

  public OpenReadTransaction open() {
    Seat seat = admit();
    return seat.give(new OpenReadTransaction(catalog, visible, seat));
  }

  private Seat admit() {
    Seat seat = claimSeat();
    if (closed) {
      seat.leave();
      throw Version.refusal(Version.CLOSED);
    }
    return seat;
  }

  private Seat claimSeat() {
    int[] last = LAST_SEAT.get();
    Seat[] all = seats;
    if (last[0] < all.length && all[last[0]].claim()) {
      return all[last[0]];
    }
    for (int i = 0; i < all.length; i++) {
      if (all[i].claim()) {
        last[0] = i;
        return all[i];
      }
    }
    return addSeat(last);
  }

  private synchronized Seat addSeat(int[] last) {
    var seat = new Seat(scanThreads - 1);
    Seat[] more = Arrays.copyOf(seats, seats.length + 1);
    last[0] = more.length - 1;
    more[last[0]] = seat;
    seats = more;
    return seat;
  }

  /** No reader, present or future, has a version before this. */
  public long oldestVersion() {
    long oldest = visible.version();
    for (Seat seat : seats) {
      oldest = Math.min(oldest, seat.padded.get(PIN));
    }
    return oldest;
  }

  /** Turns new readers away and stops the present ones. Returns whether all have left. */
  public boolean evict() {
    closed = true;
    boolean empty = true;
    for (Seat seat : seats) {
      if (seat.padded.get(PIN) != VACANT) {
        empty = false;
        ReadTransaction tx = seat.awaitOccupant();
        if (tx != null) {
          tx.stop(Version.CLOSED);
        }
      }
    }
    return empty;
  }
}
