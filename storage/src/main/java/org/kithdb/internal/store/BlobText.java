package org.kithdb.internal.store;

import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.value.Hashes;

/**
 * Compares, searches and hashes {@link Blobs} of UTF-8 where they lie, eight bytes at a time. The
 * order of such bytes is that of their code points, so nothing is decoded.
 */
public final class BlobText {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = ONES << 7;

  /** Text from outside the store, in the same words as a blob. */
  public static final class Needle {
    private final long[] words;
    private final int length;
    private final long firstBytes;
    private final long lastBytes;
    private final long inlineRef;

    public Needle(byte[] utf8) {
      length = utf8.length;
      words = new long[length / Long.BYTES + 1];
      for (int i = 0; i < length; i++) {
        words[i / Long.BYTES] |= (utf8[i] & 0xFFL) << (Byte.SIZE * i);
      }
      firstBytes = length == 0 ? 0 : (utf8[0] & 0xFFL) * ONES;
      lastBytes = length == 0 ? 0 : (utf8[length - 1] & 0xFFL) * ONES;
      inlineRef = length <= Blobs.MAX_INLINE ? Blobs.inline(utf8, 0, length) : -1;
    }

    /** Whether a blob with its bytes would have a canonical reference. */
    public boolean isCanonical() {
      return length <= Blobs.MAX_INLINE;
    }

    public long canonicalRef() {
      return inlineRef;
    }

    /** As {@link BlobText#hash}. */
    public long hash() {
      long hash = length;
      for (int at = 0; at < length; at += Long.BYTES) {
        hash = mix(hash, words[at / Long.BYTES]);
      }
      return hash;
    }
  }

  private final long base;

  public BlobText(Store store) {
    base = store.heap().base();
  }

  /** Whether every blob with the same bytes has this very reference. */
  public static boolean isCanonical(long ref) {
    return ref == 0 || Blobs.isInline(ref);
  }

  public boolean equal(long ref, Needle needle) {
    return needle.isCanonical()
        ? ref == needle.inlineRef
        : Blobs.length(ref) == needle.length && holdsAt(ref, 0, needle);
  }

  public boolean equal(long left, long right) {
    int length = Blobs.length(left);
    if (left == right || isCanonical(left) || length != Blobs.length(right)) {
      return left == right;
    }
    for (int at = 0; at < length; at += Long.BYTES) {
      if (((word(left, at) ^ word(right, at)) & mask(length - at)) != 0) {
        return false;
      }
    }
    return true;
  }

  public int compare(long ref, Needle needle) {
    int common = Math.min(Blobs.length(ref), needle.length);
    for (int at = 0; at < common; at += Long.BYTES) {
      long own = word(ref, at) & mask(common - at);
      long other = needle.words[at / Long.BYTES] & mask(common - at);
      if (own != other) {
        return Long.compareUnsigned(Long.reverseBytes(own), Long.reverseBytes(other));
      }
    }
    return Blobs.length(ref) - needle.length;
  }

  public boolean startsWith(long ref, Needle needle) {
    return Blobs.length(ref) >= needle.length && holdsAt(ref, 0, needle);
  }

  public boolean endsWith(long ref, Needle needle) {
    int start = Blobs.length(ref) - needle.length;
    return start >= 0 && holdsAt(ref, start, needle);
  }

  /** Tries eight places at once for the needle's first and last bytes. */
  public boolean contains(long ref, Needle needle) {
    if (needle.length == 0) {
      return true;
    }
    int lastStart = Blobs.length(ref) - needle.length;
    for (int at = 0; at <= lastStart; at += Long.BYTES) {
      long differences =
          (word(ref, at) ^ needle.firstBytes)
              | (word(ref, at + needle.length - 1) ^ needle.lastBytes);
      long places = (differences - ONES) & ~differences & HIGH_BITS;
      for (; places != 0; places &= places - 1) {
        int start = at + Long.numberOfTrailingZeros(places) / Byte.SIZE;
        if (start <= lastStart && holdsAt(ref, start, needle)) {
          return true;
        }
      }
    }
    return false;
  }

  public long hash(long ref) {
    int length = Blobs.length(ref);
    long hash = length;
    for (int at = 0; at < length; at += Long.BYTES) {
      hash = mix(hash, word(ref, at) & mask(length - at));
    }
    return hash;
  }

  /** A number made of the first bytes. Where two such numbers differ, they order their blobs. */
  public long prefix(long ref) {
    return Long.reverseBytes(word(ref, 0) & mask(Blobs.length(ref))) ^ Long.MIN_VALUE;
  }

  private static long mix(long hash, long word) {
    long mixed = (hash ^ word) * Hashes.GOLDEN_RATIO;
    return mixed ^ (mixed >>> Integer.SIZE);
  }

  private boolean holdsAt(long ref, int start, Needle needle) {
    for (int at = 0; at < needle.length; at += Long.BYTES) {
      if ((word(ref, start + at) & mask(needle.length - at)) != needle.words[at / Long.BYTES]) {
        return false;
      }
    }
    return true;
  }

  /** Eight bytes from a place in a blob, of which those past its end are arbitrary. */
  private long word(long ref, int at) {
    if (isCanonical(ref)) {
      return (ref >>> Byte.SIZE) >>> (Byte.SIZE * at);
    }
    int start = Math.min(at, Blobs.length(ref) - Long.BYTES);
    return Memory.getLong(base + Blobs.offset(ref) + start) >>> (Byte.SIZE * (at - start));
  }

  private static long mask(int bytes) {
    return bytes >= Long.BYTES ? -1 : (1L << (Byte.SIZE * bytes)) - 1;
  }
}
