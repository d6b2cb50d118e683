package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;
import org.kithdb.error.KithException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.loader.schema.Provenance;

/** A batch on its way in: its cells, and the first fault of each row that has one. */
final class CheckedBatch {
  /** With no more columns than these, it is quickest to look at every cell. */
  private static final int NARROW = 32;

  final HeaderLayout layout;
  final RowBatch batch;

  private final Cell cell;
  private final int[] labelColumns;
  private final boolean[] rejected;
  private final SortedMap<Integer, KithException> faults = new TreeMap<>();

  private final SortedMap<Integer, String> omissions = new TreeMap<>();
  private int sound;
  private int merged;

  /** Leaves out the rows that are no data, and rejects those that do not fit the header. */
  CheckedBatch(HeaderLayout layout, RowBatch batch) {
    this.layout = layout;
    this.batch = batch;
    this.cell = batch.cells(layout.part.settings.nullTexts());
    this.labelColumns = layout.columns(Role.LABEL).toArray();
    this.rejected = new boolean[batch.size()];
    this.sound = batch.size();
    if (layout.part.mayHaveOtherRows()) {
      omitOtherRows();
    }
    int[] unnamed =
        layout
            .columns(Role.PROPERTY)
            .filter(i -> layout.headings.get(i).name().isEmpty())
            .toArray();
    int width = layout.header.size();
    boolean isJson = layout.part.isJson();
    for (int row = 0; row < rejected.length; row++) {
      if (layout.part.input.isLink() && !rejected[row] && makesNoLink(row)) {
        setAside(row);
      }
      if (rejected[row]) {
        continue;
      }
      if (isJson) {
        checkObject(row);
      } else if (batch.width(row) != width) {
        checkWidth(row, width - unnamed.length, width);
      }
      for (int column : unnamed) {
        checkUnnamed(row, column);
      }
    }
  }

  /** A cell, valid until the next call. */
  Cell cell(int row, int column) {
    return cell.at(row, column);
  }

  /**
   * For each column, the places in a group of the rows that may have a value there, ascending. A
   * column that none of them fills may be left out.
   */
  SortedMap<Integer, int[]> byColumn(int[] group) {
    var places = new TreeMap<Integer, int[]>();
    int width = layout.header.size();
    if (width <= NARROW) {
      int[] all = IntStream.range(0, group.length).toArray();
      IntStream.range(0, width).forEach(column -> places.put(column, all));
      return places;
    }
    var filled = new Int2ObjectHashMap<IntArrayList>();
    for (int i = 0; i < group.length; i++) {
      int place = i;
      batch.forEachFilled(
          group[i],
          column -> filled.computeIfAbsent(column, (int _) -> new IntArrayList()).addInt(place));
    }
    filled.forEach((column, list) -> places.put(column, list.toIntArray()));
    return places.headMap(width);
  }

  /** The members of a row's {@code :PROPERTIES}. Rejects the row if they cannot be read. */
  Map<String, Object> otherProperties(int row) {
    int column = layout.column(Role.PROPERTIES);
    if (column == HeaderLayout.NONE || cell(row, column).isEmpty()) {
      return Map.of();
    }
    try {
      Map<String, Object> properties = JsonValues.fromObjectText(cell.text());
      properties.keySet().forEach(Identifiers::requireValid);
      return properties;
    } catch (IllegalArgumentException | SchemaException e) {
      reject(
          row,
          column,
          "expected a JSON object of values (%s)".formatted(e.getMessage()),
          "Correct the cell");
      return Map.of();
    }
  }

  boolean isRejected(int row) {
    return rejected[row];
  }

  void reject(int row, int column, String cause, String remedy) {
    if (!rejected[row]) {
      reject(row, batch.error(row, column, cause, remedy));
    }
  }

  SortedMap<Integer, KithException> faults() {
    return faults;
  }

  /** What each row that was left out is. */
  SortedMap<Integer, String> omissions() {
    return omissions;
  }

  int countSound() {
    return sound;
  }

  /** Passes over a sound row, which is no fault. */
  void setAside(int row) {
    rejected[row] = true;
    sound--;
  }

  /** Passes over a sound row whose node or edge the database has already. */
  void setMerged(int row) {
    setAside(row);
    merged++;
  }

  int countMerged() {
    return merged;
  }

  /** Whether a cell is text as an export writes it. An export holds nothing but data. */
  boolean isExported(int row, int column) {
    return layout.part.input.isListed() && cell(row, column).form() == Cell.Form.QUOTED;
  }

  boolean hasLabels() {
    return labelColumns.length > 0 || layout.part.input.labels().size() > 1;
  }

  /** A row's labels: a JSON array, or text between semicolons in which a backslash escapes. */
  List<String> labels(int row) {
    List<String> labels = new ArrayList<>(layout.part.input.labels());
    for (int column : labelColumns) {
      if (cell(row, column).isNull()) {
        continue;
      }
      String text = cell.text();
      if (cell.form() != Cell.Form.JSON_VALUE) {
        split(text, cell.form() == Cell.Form.PLAIN, labels);
      } else if (CellShape.of(cell, layout.part) == CellShape.LIST
          && JsonValues.fromText(text) instanceof List<?> items) {
        items.stream().filter(Objects::nonNull).forEach(item -> labels.add(item.toString()));
      } else {
        reject(row, column, "expected an array of labels", "Correct the member");
      }
    }
    Provenance provenance = layout.part.input.provenance();
    if (provenance != Provenance.EXPORT && labels.contains("") && !layout.part.hasOwnHeader()) {
      labels.removeIf(String::isEmpty);
    }
    labels.replaceAll(provenance::label);
    return labels;
  }

  private static void split(String text, boolean strip, List<String> labels) {
    var label = new StringBuilder();
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || text.charAt(i) == ';') {
        labels.add(strip ? label.toString().strip() : label.toString());
        label.setLength(0);
      } else {
        boolean escapes = text.startsWith("\\;", i) || text.startsWith("\\\\", i);
        label.append(text.charAt(escapes ? ++i : i));
      }
    }
  }

  private boolean makesNoLink(int row) {
    return cell(row, layout.ends().getLast()).isEmpty()
        || layout.part.isBadLine(batch.line(row).number());
  }

  private void omitOtherRows() {
    var header = new RepeatedHeader(layout.header);
    Map<Long, Totals.Verdict> totals = layout.part.totals;
    for (int row = 0; row < rejected.length; row++) {
      Totals.Verdict verdict = totals.isEmpty() ? null : totals.get(batch.line(row).number());
      if (verdict == Totals.Verdict.DOUBTFUL) {
        String cause = "this row may hold totals, as a figure in it is the sum of other rows";
        String remedy = "Remove it, import it with --keep-all-rows, or use --skip-bad-rows";
        reject(row, batch.line(row).error(cause, remedy));
      } else if (verdict != null || header.isAt(this, row)) {
        setAside(row);
        omissions.put(row, verdict != null ? "a row of totals" : "a repeated header");
      }
    }
  }

  private void reject(int row, KithException fault) {
    setAside(row);
    faults.put(row, fault);
  }

  private void checkObject(int row) {
    String problem = batch.problem(row);
    if (problem != null) {
      String cause = "expected one JSON object on this line (%s)".formatted(problem);
      reject(row, batch.line(row).error(cause, "Correct or remove the line"));
    }
  }

  /** Spreadsheets add and drop empty cells past the last named column. */
  private void checkWidth(int row, int named, int width) {
    int found = batch.width(row);
    int used = found;
    while (used > width && cell(row, used - 1).isEmpty()) {
      used--;
    }
    if (found < named || used > width) {
      String cause =
          "the header on line %s has %s columns, but this row has %s"
              .formatted(layout.part.headerLine.number(), width, found);
      String remedy =
          found < named
              ? "Complete or remove this row"
              : "Quote any cell that holds the delimiter, or pass a title with --skip-lines";
      reject(row, Math.min(found, width - 1), cause, remedy);
    }
  }

  private void checkUnnamed(int row, int column) {
    boolean isIndex = column == 0 && Numbers.plain(cell(row, column)) != Numbers.NONE;
    if (!isIndex && !cell(row, column).isEmpty()) {
      String cause =
          "this column has values, but no name in the header on line "
              + layout.part.headerLine.number();
      reject(
          row,
          column,
          cause,
          "Name it with --rename %s=NAME, call it :IGNORE, or pass a title with --skip-lines"
              .formatted(column + 1));
    }
  }
}
