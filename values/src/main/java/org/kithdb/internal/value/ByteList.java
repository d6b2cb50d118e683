package org.kithdb.internal.value;

import java.util.AbstractList;
import java.util.RandomAccess;

/** A byte array as queries see it: integers from -128 to 127. It is stored as a byte array. */
public final class ByteList extends AbstractList<Long> implements RandomAccess {
  private final byte[] bytes;

  ByteList(byte[] bytes) {
    this.bytes = bytes;
  }

  @Override
  public Long get(int index) {
    return (long) bytes[index];
  }

  @Override
  public int size() {
    return bytes.length;
  }

  /** A copy. */
  public byte[] toByteArray() {
    return bytes.clone();
  }
}
