package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kithdb.internal.loader.bulk.Cell;

/** Knows a header when it comes again among the rows, as it does in files that were joined. */
final class RepeatedHeader {
  private static final char BYTE_ORDER_MARK = '\ufeff';

  private final List<String> names;

  /** A bit for the first character of each name, which rules out most rows with no garbage. */
  private final long initials;

  private final long lengths;

  RepeatedHeader(List<String> header) {
    names = withoutPadding(header.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
    initials = names.stream().mapToLong(RepeatedHeader::initial).reduce(0, (a, b) -> a | b);
    lengths = names.stream().mapToLong(name -> 1L << name.length()).reduce(0, (a, b) -> a | b);
  }

  /** Whether a row is the header. Throws if it has the same names in another order. */
  boolean isAt(CheckedBatch rows, int row) {
    Cell first = rows.cell(row, 0);
    boolean marked = !first.isEmpty() && first.charAt(0) == BYTE_ORDER_MARK;
    if (!marked && ((initial(first) & initials) == 0 || (1L << first.length() & lengths) == 0)) {
      return false;
    }
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < rows.batch.width(row); column++) {
      String text = rows.cell(row, column).text().toLowerCase(Locale.ROOT);
      // After a byte-order mark, quotes are not at the start of the cell, and so were kept.
      cells.add(marked && column == 0 ? text.substring(1).replace("\"", "") : text);
      if (!cells.getLast().isEmpty() && !names.contains(cells.getLast())) {
        return false;
      }
    }
    List<String> found = withoutPadding(cells);
    if (rows.isExported(row, 0) || found.size() != names.size() || !found.containsAll(names)) {
      return false;
    }
    if (!found.equals(names)) {
      throw rows.batch
          .line(row)
          .error(
              "this row has the names of line %s in another order"
                  .formatted(rows.layout.part.headerLine.number()),
              "If files were joined, import each by itself. If it is data, use --keep-all-rows");
    }
    return true;
  }

  private static long initial(CharSequence text) {
    return text.isEmpty() ? 1 : 1L << Character.toLowerCase(text.charAt(0));
  }

  private static List<String> withoutPadding(List<String> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return cells.subList(0, width);
  }
}
