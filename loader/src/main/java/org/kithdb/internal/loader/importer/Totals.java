package org.kithdb.internal.loader.importer;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.loader.Progress;

/**
 * Finds a file's rows of totals. A word such as "Total" only makes a row a suspect: its figures
 * must also be the sums of the rows since the last totals, of all rows above, or of all others.
 */
final class Totals {
  /** What a suspect turns out to be, from the least like totals to the most. */
  enum Verdict {
    DATA,
    DOUBTFUL,
    TOTALS
  }

  private static final List<String> WORDS =
      List.of(
          "total",
          "totals",
          "subtotal",
          "sum",
          "summe",
          "gesamt",
          "totale",
          "totalt",
          "totaal",
          "итого",
          "合计",
          "合計");
  private static final int LABEL_COLUMNS = 3;
  private static final int LONGEST_LABEL = 60;
  private static final Pattern UNIT = Pattern.compile("[\\p{Sc}% ]");

  /**
   * A suspect.
   *
   * @param figures NaN where there is none
   * @param leads whether its word is the first thing in the row, with no id before it
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Suspect(long line, double[] figures, boolean leads) {}

  /** The sums of some rows. Each column is there twice: read with a point, and with a comma. */
  private static final class Sums {
    final double[] sums;
    final long[] addends;

    Sums(int size) {
      sums = new double[size];
      addends = new long[size];
    }

    void add(double[] figures, int times) {
      for (int i = 0; i < figures.length; i++) {
        if (!Double.isNaN(figures[i]) && figures[i] != 0) {
          sums[i] += times * figures[i];
          addends[i] += times;
        }
      }
    }
  }

  private final int size;
  private final Sums above;
  private Sums section;
  private final List<Suspect> cleared = new ArrayList<>();
  private final Map<Long, Verdict> verdicts = new HashMap<>();

  private Totals(int width) {
    size = 2 * width;
    above = new Sums(size);
    section = new Sums(size);
  }

  /** Reads a file, and returns the verdict on each line that is not plainly data. */
  static Map<Long, Verdict> in(InputPart part, Workers workers) {
    var totals = new Totals(part.layout().header.size());
    part.read(
        workers,
        Progress.NONE,
        (layout, batch) -> {
          var rows = new CheckedBatch(layout, batch);
          return () -> {
            totals.add(rows);
            return () -> {};
          };
        });
    for (Suspect suspect : totals.cleared) {
      totals.above.add(suspect.figures(), -1);
      totals.record(suspect, judge(suspect, totals.above));
      totals.above.add(suspect.figures(), 1);
    }
    return totals.verdicts;
  }

  static boolean isSuspect(CheckedBatch rows, int row) {
    return labelColumn(rows, row) != HeaderLayout.NONE;
  }

  private static int labelColumn(CheckedBatch rows, int row) {
    HeaderLayout layout = rows.layout;
    if (layout.part.input.holdsEdges()
        && !rows.cell(row, layout.ends().getFirst()).isEmpty()
        && !rows.cell(row, layout.ends().getLast()).isEmpty()) {
      return HeaderLayout.NONE;
    }
    for (int column = 0; column < LABEL_COLUMNS; column++) {
      if (isLabel(rows.cell(row, column)) && !rows.isExported(row, column)) {
        return column;
      }
    }
    return HeaderLayout.NONE;
  }

  /** Whether a text starts or ends with one of the words, as "Grand total:" does. */
  private static boolean isLabel(CharSequence text) {
    int length = text.length();
    if (length == 0 || length > LONGEST_LABEL || Numbers.plain(text) != Numbers.NONE) {
      return false;
    }
    int end = text.charAt(length - 1) == ':' ? length - 1 : length;
    for (String word : WORDS) {
      if (word.length() <= end
          && (hasWord(text, 0, word) || hasWord(text, end - word.length(), word))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasWord(CharSequence text, int start, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (Character.toLowerCase(text.charAt(start + i)) != word.charAt(i)) {
        return false;
      }
    }
    int end = start + word.length();
    return (start == 0 || !Character.isLetter(text.charAt(start - 1)))
        && (end == text.length() || !Character.isLetter(text.charAt(end)));
  }

  private void add(CheckedBatch rows) {
    for (int row = 0; row < rows.batch.size(); row++) {
      if (rows.omissions().containsKey(row)) {
        section = new Sums(size);
      } else if (!rows.isRejected(row)) {
        add(rows, row);
      }
    }
  }

  private void add(CheckedBatch rows, int row) {
    int label = labelColumn(rows, row);
    double[] figures = new double[size];
    Arrays.setAll(figures, i -> figure(rows.cell(row, i / 2), i % 2 == 1));
    if (label != HeaderLayout.NONE) {
      boolean leads = IntStream.range(0, label).allMatch(i -> rows.cell(row, i).isEmpty());
      Arrays.fill(figures, 0, 2 * label, Double.NaN);
      var suspect = new Suspect(rows.batch.line(row).number(), figures, leads);
      Verdict verdict = Collections.max(List.of(judge(suspect, section), judge(suspect, above)));
      record(suspect, verdict);
      if (verdict != Verdict.DATA) {
        section = new Sums(size);
        return;
      }
      cleared.add(suspect);
    }
    section.add(figures, 1);
    above.add(figures, 1);
  }

  private void record(Suspect suspect, Verdict verdict) {
    if (verdict != Verdict.DATA) {
      verdicts.put(suspect.line(), verdict);
    }
  }

  private static Verdict judge(Suspect suspect, Sums rows) {
    boolean allAreSums = true;
    boolean oneIsASum = false;
    boolean oneIsACopy = false;
    for (int point = 0; point < rows.sums.length; point += 2) {
      boolean present = false;
      boolean fits = false;
      for (int i = point; i <= point + 1; i++) {
        double figure = suspect.figures()[i];
        present |= !Double.isNaN(figure);
        if (!Double.isNaN(figure) && isRounded(rows.sums[i], figure)) {
          fits = true;
          oneIsASum |= rows.addends[i] > 1;
          oneIsACopy |= rows.addends[i] == 1;
        }
      }
      allAreSums &= fits || !present;
    }
    if (allAreSums && oneIsASum && suspect.leads()) {
      return Verdict.TOTALS;
    }
    // The other figures may be averages, and a sum of one row may be chance.
    return oneIsASum || (allAreSums && oneIsACopy) ? Verdict.DOUBTFUL : Verdict.DATA;
  }

  /** Whether a figure shows a sum, to its last digit or to four of them. */
  private static boolean isRounded(double sum, double figure) {
    int decimals = Math.max(0, BigDecimal.valueOf(figure).stripTrailingZeros().scale());
    double unit = Math.pow(10, -decimals);
    // Each addend may have been rounded too, unless all are whole.
    double slack = Math.min(decimals == 0 ? unit / 2 : 2 * unit, Math.abs(sum) / 1000);
    return Math.abs(sum - figure) <= slack + Math.abs(sum) * 1e-13;
  }

  private static double figure(Cell cell, boolean decimalComma) {
    double simple = Numbers.simple(cell, decimalComma ? ',' : '.');
    if (!Double.isNaN(simple) || cell.isEmpty() || Character.isLetter(cell.charAt(0))) {
      return simple;
    }
    String normal = Numbers.normalize(UNIT.matcher(cell).replaceAll(""), decimalComma);
    return normal == null || !Doubles.isInRange(normal) ? Double.NaN : Double.parseDouble(normal);
  }
}
