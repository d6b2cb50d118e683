package org.kithdb.internal.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Cells aligned in columns under their headings, safe to print on a terminal. */
public final class TextTable {
  /** A longer cell is printed whole, but does not make every other row as long. */
  private static final int WIDEST_COLUMN = 100;

  private record Column(String heading, boolean alignsRight) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<List<String>> rows = new ArrayList<>();

  /** Of the rows that have been taken, or null if none have. */
  private int @Nullable [] takenWidths;

  /** Adds a column of text. */
  public TextTable left(String heading) {
    columns.add(new Column(heading, false));
    return this;
  }

  /** Adds a column of numbers. */
  public TextTable right(String heading) {
    columns.add(new Column(heading, true));
    return this;
  }

  /** Adds a row, with a cell for each column. */
  public void add(String... cells) {
    rows.add(Arrays.stream(cells).map(Printable::of).toList());
  }

  /** As {@link #toString}, but forgets the rows. Later ones go on under the same headings. */
  String take() {
    String text = toString();
    takenWidths = widths();
    rows.clear();
    return text;
  }

  @Override
  public String toString() {
    int[] widths = widths();
    var text = new StringBuilder();
    if (takenWidths == null) {
      text.append(line(headings(), widths));
      text.append(line(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths));
    }
    rows.forEach(row -> text.append(line(row, widths)));
    return text.toString();
  }

  private List<String> headings() {
    return columns.stream().map(Column::heading).map(Printable::of).toList();
  }

  private int[] widths() {
    int[] widths =
        takenWidths != null
            ? takenWidths.clone()
            : headings().stream().mapToInt(TextTable::width).toArray();
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(width(row.get(i)), WIDEST_COLUMN)));
    }
    return widths;
  }

  private String line(List<String> cells, int[] widths) {
    var line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - width(cell)));
      line.append(columns.get(i).alignsRight() ? padding + cell : cell + padding).append("  ");
    }
    return line.toString().stripTrailing() + System.lineSeparator();
  }

  private static int width(String cell) {
    return cell.codePoints().map(WCWidth::wcwidth).sum();
  }
}
