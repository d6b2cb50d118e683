package org.kithdb.internal.value;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list that is read where it lies, one member at a time. Its members do not depend on the bytes.
 *
 * <pre>
 * 0       4     5       6
 * +-------+-----+-------+-------------------------------+---------
 * | count | tag | width | if width is 0: ends, 4 each   | members
 * +-------+-----+-------+-------------------------------+---------
 * </pre>
 *
 * Members that share a tag leave it out. Otherwise the tag here is 255 and each begins with its
 * own. Members that share a length from 1 to 255 need no ends, which count from the first member.
 */
public final class PackedList extends AbstractList<@Nullable Object> implements RandomAccess {
  private static final int COUNT = 0;
  private static final int TAG = 4;
  private static final int WIDTH = 5;
  private static final int ENDS = 6;
  private static final int MIXED = 255;
  private static final int MAX_WIDTH = 255;

  private final ByteBuffer bytes;
  private final int count;
  private final int tag;
  private final int width;
  private final int first;

  private PackedList(ByteBuffer bytes, int count, int tag, int width, int first) {
    this.bytes = bytes;
    this.count = count;
    this.tag = tag;
    this.width = width;
    this.first = first;
  }

  static PackedList of(ByteBuffer bytes) {
    int count = bytes.getInt(COUNT);
    int width = Byte.toUnsignedInt(bytes.get(WIDTH));
    int first = ENDS + (width == 0 ? count * Integer.BYTES : 0);
    return new PackedList(bytes, count, Byte.toUnsignedInt(bytes.get(TAG)), width, first);
  }

  /** Bytes that are nothing but members of one tag and width. */
  static PackedList ofArray(ByteBuffer bytes, int tag, int width) {
    return new PackedList(bytes, bytes.limit() / width, tag, width, 0);
  }

  /** Packs tagged values, of which the one at {@code i} lies from {@code bounds[i]} to the next. */
  static void write(Encoder out, byte[] values, int[] bounds) {
    int count = bounds.length - 1;
    // A boolean is nothing but its tag, and would need ends without it.
    boolean oneTag = count > 0 && bounds[1] > 1;
    boolean oneLength = count > 0;
    for (int i = 1; i < count; i++) {
      oneTag &= values[bounds[i]] == values[0];
      oneLength &= bounds[i + 1] - bounds[i] == bounds[1];
    }
    int skipped = oneTag ? 1 : 0;
    int width = oneLength && bounds[1] - skipped <= MAX_WIDTH ? bounds[1] - skipped : 0;
    out.putInt(count).putByte(oneTag ? values[0] : MIXED).putByte(width);
    for (int i = 1; width == 0 && i <= count; i++) {
      out.putInt(bounds[i] - i * skipped);
    }
    for (int i = 0; i < count; i++) {
      out.putRaw(values, bounds[i] + skipped, bounds[i + 1] - bounds[i] - skipped);
    }
  }

  @Override
  public int size() {
    return count;
  }

  @Override
  public @Nullable Object get(int index) {
    int start = Objects.checkIndex(index, count) == 0 ? 0 : end(index - 1);
    ByteBuffer member = bytes.slice(first + start, end(index) - start).order(LITTLE_ENDIAN);
    Object value = ValueCodec.read(tag == MIXED ? member.get() : tag, member);
    return value instanceof PackedList list ? list.detach() : value;
  }

  /** Its value, which no longer depends on the bytes. */
  Object detach() {
    if (first == 0) {
      return ValueCodec.readArray(tag, bytes.duplicate().order(LITTLE_ENDIAN));
    }
    @Nullable Object[] members = new Object[count];
    for (int i = 0; i < count; i++) {
      members[i] = get(i);
    }
    return Collections.<@Nullable Object>unmodifiableList(Arrays.asList(members));
  }

  private int end(int index) {
    return width == 0 ? bytes.getInt(ENDS + index * Integer.BYTES) : (index + 1) * width;
  }
}
