package org.kithdb.internal.value;

/** The hash codes of keys. Files hold them, so they are part of the format. */
public final class Hashes {
  /** 2^64 divided by the golden ratio. Its multiples are spread evenly, however few they are. */
  public static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  public static int hash(long key) {
    long mixed = (key ^ (key >>> 32)) * GOLDEN_RATIO;
    return (int) (((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 32);
  }

  /** FNV-1a, mixed as a long key is. */
  public static int hash(byte[] key) {
    long hash = 0xCBF29CE484222325L;
    for (byte b : key) {
      hash = (hash ^ (b & 0xFF)) * 0x100000001B3L;
    }
    return hash(hash);
  }
}
