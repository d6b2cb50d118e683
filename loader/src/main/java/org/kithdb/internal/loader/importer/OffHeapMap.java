package org.kithdb.internal.loader.importer;

import java.util.function.ObjIntConsumer;

/**
 * A map of fixed capacity outside the heap, from keys of one length to numbers. It has one writer
 * at a time, and then any number of readers.
 */
public interface OffHeapMap extends AutoCloseable {
  /** Found by {@link java.util.ServiceLoader}. With none, an import keeps its ids on the heap. */
  interface Provider {
    /** Makes an empty map for up to {@code capacity} keys. */
    OffHeapMap create(int keyBytes, long capacity);
  }

  /** The number of a key, or {@code absent}. */
  int get(byte[] key, int absent);

  /** Sets the number of a key, and tells whether the key is new. */
  boolean put(byte[] key, int value);

  /** Visits each entry. A key's array may be reused for the next. */
  void forEach(ObjIntConsumer<byte[]> action);

  /** Frees the memory. */
  @Override
  void close();
}
