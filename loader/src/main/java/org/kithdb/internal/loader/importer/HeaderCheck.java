package org.kithdb.internal.loader.importer;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.kithdb.schema.Table;

/** Refuses a supposed header that has a value of its own column where a name should be. */
final class HeaderCheck {
  private static final Pattern YEAR = Pattern.compile("(1[89]|20)\\d\\d");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+([.,]\\d+)*");

  private HeaderCheck() {}

  /** Years and dates may head columns of figures, and a data frame counts its columns. */
  static void requireNames(
      HeaderLayout layout, Map<String, ColumnProfile> profiles, Optional<? extends Table> known) {
    if (layout.part.isJson() || layout.isVouchedFor() || countsColumns(layout.header)) {
      return;
    }
    for (int column : layout.values()) {
      String name = layout.header.get(column);
      ColumnProfile cells = profiles.get(name);
      if (cells != null
          && isValue(name, cells)
          && known.flatMap(table -> table.findProperty(name)).isEmpty()) {
        throw layout.error(
            column,
            "expected a header, but this line has a value like those below it",
            "Name the columns in a first line or, if this is one, say so with "
                + (layout.part.input.holdsEdges() ? "--ends" : "--key"));
      }
    }
  }

  private static boolean isValue(String name, ColumnProfile cells) {
    if (Times.millis(name, true) != Times.NONE || Times.millis(name, false) != Times.NONE) {
      return cells.isAll(CellShape.DATES);
    }
    if (YEAR.matcher(name).matches()) {
      return cells.isAll(Set.of(CellShape.WHOLE))
          && YEAR.matcher(cells.witness(CellShape.WHOLE).text()).matches();
    }
    if (CellShape.isTrue(name) || CellShape.isFalse(name)) {
      return cells.isAll(Set.of(CellShape.BOOLEAN));
    }
    return NUMBER.matcher(name).matches() && cells.isAll(CellShape.NUMBERS);
  }

  private static boolean countsColumns(List<String> header) {
    return Collections.indexOfSubList(header, List.of("0", "1", "2")) >= 0
        || Collections.indexOfSubList(header, List.of("1", "2", "3")) >= 0;
  }
}
