package org.kithdb.internal.derived;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import net.openhft.chronicle.map.ChronicleMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/**
 * Hash code to term, in a Chronicle Map: off the heap, for one writer and any readers. Only this
 * class touches Chronicle, so a program with no text index never loads it.
 *
 * <p>Chronicle keeps about 9 KB of context for each live thread that has used a map.
 */
final class TermMap {
  static final int NONE = -1;
  private static final int LEAST_CAPACITY = 1024;

  static {
    System.setProperty("chronicle.analytics.disable", "true");
    System.setProperty("chronicle.announcer.disable", "true");
    // Or Chronicle would fill the JVM's properties from ./system.properties or its parent's.
    System.getProperties()
        .putIfAbsent("system.properties", "org/kithdb/internal/derived/chronicle.properties");
  }

  private final ChronicleMap<Integer, Integer> map;
  private final long capacity;
  private long size;

  /** The map that this one replaced, which stays open for the readers that hold it. */
  private @Nullable TermMap outgrown;

  /** Creates a map with room for twice {@code expected}. */
  TermMap(long expected) {
    capacity = Math.max(LEAST_CAPACITY, 2 * expected);
    // Chronicle compiles a class as it starts, and the compiler's files close on an interrupt.
    try {
      map = CompletableFuture.supplyAsync(this::create, Thread.ofPlatform().daemon()::start).join();
    } catch (CompletionException e) {
      throw new KithException(
          "A text index needs Chronicle Map, which could not start. Run a full JDK, with the"
              + " options in Kith's config/jvm.options and Kith's libraries on the JVM's own class"
              + " path (-cp). The cause: "
              + e.getCause(),
          e.getCause());
    }
  }

  private ChronicleMap<Integer, Integer> create() {
    return ChronicleMap.of(Integer.class, Integer.class)
        .entries(capacity)
        // A database goes on working while the program's shutdown hooks run.
        .skipCloseOnExitHook(true)
        .create();
  }

  int get(int hashCode) {
    Integer term = map.get(hashCode);
    return term == null ? NONE : term;
  }

  /** Adds a hash code that is not in the map. */
  void put(int hashCode, int term) {
    map.put(hashCode, term);
    size++;
  }

  void remove(int hashCode) {
    map.remove(hashCode);
    size--;
  }

  /** Chronicle Map slows, and then fails, past the size that it was made for. */
  boolean isFull() {
    return size >= capacity;
  }

  TermMap larger() {
    var larger = new TermMap(size);
    map.forEach(larger::put);
    larger.outgrown = this;
    return larger;
  }

  /** Closes this map and all that it replaced. May be repeated. */
  void close() {
    map.close();
    if (outgrown != null) {
      outgrown.close();
    }
  }
}
