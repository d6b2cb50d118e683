package org.kithdb.internal.driver;

import java.lang.reflect.RecordComponent;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.procedure.Procedure;

/** The answers of a database that does nothing: rows of zeros and empty text. */
final class BlankRows {
  /**
   * The driver takes the ids for short reads from rows. With too few, it would skip those reads.
   */
  private static final int COUNT = 10;

  private static final Map<Class<?>, Object> BLANKS =
      Map.ofEntries(
          Map.entry(long.class, 0L),
          Map.entry(int.class, 0),
          Map.entry(double.class, 0.0),
          Map.entry(boolean.class, false),
          Map.entry(String.class, ""),
          Map.entry(List.class, List.of()));

  private BlankRows() {}

  static List<? extends Record> of(Procedure<?, ?> procedure) {
    Class<?>[] types =
        Stream.of(procedure.row().getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Object[] values = Stream.of(types).map(BLANKS::get).toArray();
    try {
      return Collections.nCopies(COUNT, procedure.row().getConstructor(types).newInstance(values));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make a blank row of " + procedure.name(), e);
    }
  }
}
