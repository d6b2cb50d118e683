package org.kithdb.internal.value;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts what a Java program writes or looks up into a value of a {@link ValueKind}. */
public final class JavaValues {
  private JavaValues() {}

  /**
   * A {@code UUID} becomes its text, a {@code Float} a {@code Double} and an {@code OffsetDateTime}
   * a {@code ZonedDateTime}, also within lists. All else is unchanged, and no array is copied.
   */
  public static Object toStored(Object value) {
    return toStored(value, 0);
  }

  private static Object toStored(Object value, int depth) {
    return switch (value) {
      case String _, Long _ -> value;
      case UUID id -> id.toString();
      case Float number -> Double.valueOf(number.doubleValue());
      case OffsetDateTime time -> time.toZonedDateTime();
      case ByteList _, FloatList _ -> value;
      // The codec refuses a list that is nested deeper.
      case List<?> list when depth < ValueCodec.MAX_DEPTH -> members(list, depth + 1);
      default -> value;
    };
  }

  @SuppressWarnings("ReferenceEquality") // An unchanged member is the same object.
  private static List<?> members(List<?> list, int depth) {
    List<@Nullable Object> copy = null;
    int index = 0;
    for (Object member : list) {
      Object stored = member == null ? null : toStored(member, depth);
      if (stored != member) {
        copy = copy == null ? new ArrayList<>(list) : copy;
        copy.set(index, stored);
      }
      index++;
    }
    return copy == null ? list : copy;
  }
}
