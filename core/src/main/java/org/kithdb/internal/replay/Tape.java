package org.kithdb.internal.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The random numbers and the times that a statement drew, so that it draws the same ones when it is
 * repeated. Past the end of the tape it draws new ones, which is safe: if its caller could tell,
 * the answer differs.
 */
public final class Tape {
  private static final ScopedValue<Tape> CURRENT = ScopedValue.newInstance();
  private static final int VALUE_BYTES = 48;
  private static final long MOST_VALUES = Journal.MOST_BYTES / VALUE_BYTES;

  /** One kind of value, so that a draw of another kind more or less does not shift these. */
  private static final class Track {
    final List<Object> values = new ArrayList<>();
    int position;
  }

  private final Map<Class<?>, Track> tracks = new HashMap<>();
  private long size;

  /** A value from {@code source}, or the one that the running statement got here before. */
  public static <T> T draw(Class<T> kind, Supplier<T> source) {
    return CURRENT.isBound() ? CURRENT.get().next(kind, source) : source.get();
  }

  /** Notes that the running statement has read what cannot be played again, such as a file. */
  public static void cut() {
    if (CURRENT.isBound()) {
      CURRENT.get().size = MOST_VALUES + 1;
    }
  }

  /** Runs a statement on this tape, from its start. */
  public <T extends @Nullable Object> T play(Supplier<T> statement) {
    tracks.values().forEach(track -> track.position = 0);
    return ScopedValue.where(CURRENT, this).<T, RuntimeException>call(statement::get);
  }

  /** More than a journal holds, if it was cut. */
  public long bytes() {
    return size * VALUE_BYTES;
  }

  private <T> T next(Class<T> kind, Supplier<T> source) {
    Track track = tracks.computeIfAbsent(kind, _ -> new Track());
    if (track.position == track.values.size()) {
      if (size > MOST_VALUES) {
        return source.get();
      }
      track.values.add(source.get());
      size++;
    }
    return kind.cast(track.values.get(track.position++));
  }
}
