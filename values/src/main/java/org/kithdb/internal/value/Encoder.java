package org.kithdb.internal.value;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.kithdb.error.LimitException;

/** A little-endian buffer that grows as it is written. Read it back through {@link #decode}. */
public final class Encoder {
  private static final int MAX_BYTES = 1 << 30;
  private static final int KEPT_BYTES = 1 << 20;
  private static final int FIRST_BYTES = 128;

  private ByteBuffer buffer = decode(new byte[FIRST_BYTES]);

  public static ByteBuffer decode(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  public Encoder putByte(int value) {
    roomFor(1).put((byte) value);
    return this;
  }

  public Encoder putInt(int value) {
    roomFor(Integer.BYTES).putInt(value);
    return this;
  }

  public Encoder putLong(long value) {
    roomFor(Long.BYTES).putLong(value);
    return this;
  }

  /** Writes the length, then the bytes. */
  public Encoder putBytes(byte[] bytes) {
    roomFor(Integer.BYTES + (long) bytes.length).putInt(bytes.length).put(bytes);
    return this;
  }

  /** Writes bytes without their length. */
  public Encoder putRaw(byte[] bytes, int from, int length) {
    roomFor(length).put(bytes, from, length);
    return this;
  }

  public static byte[] getBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  public Encoder putString(String text) {
    return putBytes(text.getBytes(UTF_8));
  }

  public static String getString(ByteBuffer in) {
    return new String(getBytes(in), UTF_8);
  }

  public int length() {
    return buffer.position();
  }

  /** The backing array, of which the first {@link #length} bytes count. */
  @SuppressWarnings("ByteBufferBackingArray") // The buffer always wraps a whole array.
  public byte[] array() {
    return buffer.array();
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(array(), length());
  }

  public void clear() {
    buffer = buffer.capacity() > KEPT_BYTES ? decode(new byte[FIRST_BYTES]) : buffer.clear();
  }

  private ByteBuffer roomFor(long bytes) {
    if (buffer.remaining() < bytes) {
      grow(length() + bytes);
    }
    return buffer;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new LimitException(
          "A transaction can write at most 1 GiB. Split it into smaller ones.");
    }
    int capacity = Math.clamp(2L * buffer.capacity(), (int) needed, MAX_BYTES);
    buffer = decode(Arrays.copyOf(array(), capacity)).position(length());
  }
}
