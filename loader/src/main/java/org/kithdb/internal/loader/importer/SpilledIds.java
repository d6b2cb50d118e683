package org.kithdb.internal.loader.importer;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The ids of an {@link IdMap} that outgrew the heap. A {@code Long} is its own key. Any other id's
 * key is a SHA-256 digest, so that an entry has one size however long the id is.
 */
final class SpilledIds {
  private static final int DIGEST_BYTES = 32;
  private static final int LEAST_CAPACITY = 1 << 10;

  private final OffHeapMap.Provider provider;
  private final GrowingMap numbers = new GrowingMap(Long.BYTES);
  private final GrowingMap digests = new GrowingMap(DIGEST_BYTES);

  SpilledIds(OffHeapMap.Provider provider) {
    this.provider = provider;
  }

  /** Whether two ids of this class are equal exactly when their texts are. */
  static boolean canHold(Object id) {
    return id instanceof Long
        || id instanceof String
        || id instanceof Integer
        || id instanceof Double
        || id instanceof LocalDate
        || id instanceof Instant;
  }

  /** Makes room for twice the ids that are about to move in. */
  void expect(long numberCount, long otherCount) {
    numbers.capacity = Math.max(LEAST_CAPACITY, 2 * numberCount);
    digests.capacity = Math.max(LEAST_CAPACITY, 2 * otherCount);
  }

  int get(Object id) {
    return mapOf(id).get(key(id));
  }

  void put(Object id, int value) {
    mapOf(id).put(key(id), value);
  }

  void close() {
    numbers.close();
    digests.close();
  }

  private GrowingMap mapOf(Object id) {
    return id instanceof Long ? numbers : digests;
  }

  private static byte[] key(Object id) {
    if (id instanceof Long number) {
      return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }
    // As chars, because an encoder turns every unpaired surrogate into the same question mark.
    String text = id instanceof String ? "'" + id : id.getClass().getSimpleName() + ' ' + id;
    var bytes = ByteBuffer.allocate(Character.BYTES * text.length());
    bytes.asCharBuffer().put(text);
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes.array());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has SHA-256", e);
    }
  }

  /** Allocates at the first entry, and moves to a map of twice the capacity whenever it is full. */
  private final class GrowingMap {
    private final int keyBytes;
    private @Nullable OffHeapMap map;
    private long capacity = LEAST_CAPACITY;
    private long size;

    GrowingMap(int keyBytes) {
      this.keyBytes = keyBytes;
    }

    int get(byte[] key) {
      return map == null ? IdMap.ABSENT : map.get(key, IdMap.ABSENT);
    }

    void put(byte[] key, int value) {
      if (map == null) {
        map = provider.create(keyBytes, capacity);
      } else if (size == capacity) {
        capacity *= 2;
        OffHeapMap larger = provider.create(keyBytes, capacity);
        try (OffHeapMap full = map) {
          map = larger;
          full.forEach(larger::put);
        }
      }
      size += map.put(key, value) ? 1 : 0;
    }

    void close() {
      if (map != null) {
        map.close();
      }
    }
  }
}
