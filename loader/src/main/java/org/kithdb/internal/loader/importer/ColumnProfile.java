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
final class ColumnProfile {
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

  private final long[] counts = new long[CellShape.values().length];
  private final Map<CellShape, Witness> witnesses = new EnumMap<>(CellShape.class);

  /** The distinct texts, until there are too many for a dictionary. */
  private @Nullable Set<String> words = new HashSet<>();

  boolean hasValues;
  boolean hasTimes;
  boolean hasJsonStrings;
  boolean hasOtherJson;

  /** Whether any number with a point is more than a whole one that was saved as {@code 12.0}. */
  boolean hasFractions;

  /** Whether a cell of a CSV file starts as JSON's strings, arrays and objects do. */
  boolean hasJsonText;

  boolean hasLateSigns;
  boolean hasOtherThanLateSigns;
  boolean hasOtherThanDayNumbers;
  final TrailingZeros zeros = new TrailingZeros();

  /** The first word for no value, such as {@code NULL}. Such cells have no shape. */
  @Nullable Witness missing;

  /** How many numbers have twelve digits, and how many of those may be a time with no marks. */
  private long twelveDigits;

  private long stamps;

  /** Looks at a column of some rows. */
  static ColumnProfile of(CheckedBatch rows, int[] group, int column) {
    var profile = new ColumnProfile();
    for (int row : group) {
      Cell cell = rows.cell(row, column);
      profile.hasValues |= !cell.isNull();
      if (CellShape.isMissing(cell)) {
        profile.missing =
            profile.missing != null ? profile.missing : witness(rows, row, column, cell);
      } else if (!cell.isEmpty()) {
        profile.add(rows, row, column, cell);
      }
    }
    return profile;
  }

  private static Witness witness(CheckedBatch rows, int row, int column, Cell cell) {
    char delimiter = rows.layout.part.format().separator();
    String header = rows.layout.header.get(column);
    return new Witness(rows.batch.line(row), column, header, cell.text(), delimiter);
  }

  private void add(CheckedBatch rows, int row, int column, Cell cell) {
    InputPart part = rows.layout.part;
    CellShape shape = CellShape.of(cell, part);
    if (counts[shape.ordinal()]++ == 0) {
      witnesses.put(shape, witness(rows, row, column, cell));
    }
    if (CellShape.NUMBERS.contains(shape)) {
      addNumber(cell, shape);
    }
    hasJsonText |= "\"[{".indexOf(cell.charAt(0)) >= 0;
    if (!hasFractions && (shape == CellShape.POINT || shape == CellShape.DECIMAL)) {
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
    if (CellShape.DATES.contains(shape)) {
      hasTimes = hasTimes || Times.hasTime(cell);
    } else if (known != null && (shape == CellShape.TEXT || shape == CellShape.CODE)) {
      known.add(cell.text());
      if (known.size() > MOST_WORDS || cell.length() > LONGEST_WORD) {
        words = null;
      }
    }
  }

  private void addNumber(Cell cell, CellShape shape) {
    boolean late = Numbers.hasLateSign(cell);
    hasLateSigns |= late;
    hasOtherThanLateSigns |= !late;
    hasOtherThanDayNumbers = hasOtherThanDayNumbers || !Times.isDayNumber(cell);
    if (shape == CellShape.WHOLE) {
      twelveDigits += cell.length() == Times.STAMP_LENGTH ? 1 : 0;
      stamps += Times.isStamp(cell) ? 1 : 0;
    } else if (cell.form() != Cell.Form.JSON_VALUE) {
      zeros.add(cell);
    }
  }

  /** Adds the cells that come after this profile's own. */
  void merge(ColumnProfile later) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += later.counts[i];
    }
    later.witnesses.forEach(witnesses::putIfAbsent);
    hasValues |= later.hasValues;
    hasJsonText |= later.hasJsonText;
    hasLateSigns |= later.hasLateSigns;
    hasOtherThanLateSigns |= later.hasOtherThanLateSigns;
    hasOtherThanDayNumbers |= later.hasOtherThanDayNumbers;
    zeros.merge(later.zeros);
    missing = missing != null ? missing : later.missing;
    twelveDigits += later.twelveDigits;
    stamps += later.stamps;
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

  Set<CellShape> shapes() {
    return witnesses.keySet();
  }

  boolean has(CellShape shape) {
    return witnesses.containsKey(shape);
  }

  /** Whether there are cells, and all have one of these shapes. */
  boolean isAll(Collection<CellShape> shapes) {
    return !witnesses.isEmpty() && shapes.containsAll(shapes());
  }

  long count(Collection<CellShape> shapes) {
    return shapes.stream().mapToLong(shape -> counts[shape.ordinal()]).sum();
  }

  Witness witness(CellShape shape) {
    return Objects.requireNonNull(witnesses.get(shape));
  }

  /** Few counts of milliseconds look like a date by chance, so the majority decides. */
  boolean holdsStamps() {
    return stamps > 0 && 2 * stamps >= twelveDigits;
  }

  boolean suitsDictionary() {
    Set<String> known = words;
    return known != null
        && isAll(Set.of(CellShape.TEXT, CellShape.CODE))
        && count(shapes()) >= (long) FEWEST_USES_OF_A_WORD * known.size();
  }
}
