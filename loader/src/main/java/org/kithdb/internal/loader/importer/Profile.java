package org.kithdb.internal.loader.importer;

import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.Line;

/** What the cells of a column look like, in one batch or in all. */
@SuppressWarnings("EnumOrdinal") // Each cell is counted, in an array.
final class Profile {
  /** A longer id with a point has been through a double, and may have lost digits. */
  private static final int EXACT_LENGTH = 17;

  private static final int MOST_WORDS = 4096;
  private static final int LONGEST_WORD = 200;
  private static final int FEWEST_USES_OF_A_WORD = 16;

  /** The first cell of a shape. */
  record Witness(Line line, int column, String header, String text, char delimiter) {
    KithException error(String cause, String remedy) {
      return line.error(column, header, Line.quote(text) + " " + cause, remedy);
    }
  }

  private final long[] counts = new long[Shape.values().length];
  private final Map<Shape, Witness> witnesses = new EnumMap<>(Shape.class);

  /** The distinct texts, until there are too many for a dictionary. */
  private @Nullable Set<String> words = new HashSet<>();

  boolean hasValues;
  boolean hasTimes;
  boolean hasJsonStrings;
  boolean hasOtherJson;

  /** Whether any number with a point is more than a whole one that was saved as {@code 12.0}. */
  boolean hasFractions;

  /** Looks at a column of some rows. */
  static Profile of(Rows rows, int[] group, int column) {
    var profile = new Profile();
    for (int row : group) {
      Cell cell = rows.cell(row, column);
      profile.hasValues |= !cell.isNull();
      if (!cell.isEmpty()) {
        profile.add(rows, row, column, cell);
      }
    }
    return profile;
  }

  private void add(Rows rows, int row, int column, Cell cell) {
    Part part = rows.layout.part;
    Shape shape = Shape.of(cell, part);
    if (counts[shape.ordinal()]++ == 0) {
      String header = rows.layout.header.get(column);
      char delimiter = part.format.separator();
      witnesses.put(
          shape, new Witness(rows.batch.line(row), column, header, cell.text(), delimiter));
    }
    if (!hasFractions && (shape == Shape.POINT || shape == Shape.DECIMAL)) {
      int length = cell.length();
      hasFractions =
          length < 3
              || length > EXACT_LENGTH
              || cell.charAt(length - 2) != '.'
              || cell.charAt(length - 1) != '0';
    }
    hasJsonStrings |= cell.form() == Cell.Form.JSON_STRING;
    hasOtherJson |= cell.form() == Cell.Form.JSON_VALUE;
    Set<String> known = words;
    if (Shape.DATES.contains(shape)) {
      hasTimes = hasTimes || Times.hasTime(cell);
    } else if (known != null && (shape == Shape.TEXT || shape == Shape.CODE)) {
      known.add(cell.text());
      if (known.size() > MOST_WORDS || cell.length() > LONGEST_WORD) {
        words = null;
      }
    }
  }

  /** Adds the cells that come after this profile's own. */
  void merge(Profile later) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += later.counts[i];
    }
    later.witnesses.forEach(witnesses::putIfAbsent);
    hasValues |= later.hasValues;
    hasFractions |= later.hasFractions;
    hasTimes |= later.hasTimes;
    hasJsonStrings |= later.hasJsonStrings;
    hasOtherJson |= later.hasOtherJson;
    Set<String> known = words;
    Set<String> more = later.words;
    if (known != null && (more == null || (known.addAll(more) && known.size() > MOST_WORDS))) {
      words = null;
    }
  }

  Set<Shape> shapes() {
    return witnesses.keySet();
  }

  boolean has(Shape shape) {
    return witnesses.containsKey(shape);
  }

  /** Whether there are cells, and all have one of these shapes. */
  boolean isAll(Collection<Shape> shapes) {
    return !witnesses.isEmpty() && shapes.containsAll(shapes());
  }

  long count(Collection<Shape> shapes) {
    return shapes.stream().mapToLong(shape -> counts[shape.ordinal()]).sum();
  }

  Witness witness(Shape shape) {
    return Objects.requireNonNull(witnesses.get(shape));
  }

  boolean suitsDictionary() {
    Set<String> known = words;
    return known != null
        && isAll(Set.of(Shape.TEXT, Shape.CODE))
        && count(shapes()) >= (long) FEWEST_USES_OF_A_WORD * known.size();
  }
}
