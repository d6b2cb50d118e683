package org.kithdb.internal.catalog;

import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Label;

/** An extra label of one table: a property that is true or null, under another name. */
public record StoredLabel(StoredProperty marks) implements Label {
  @Override
  public StoredNodes table() {
    return (StoredNodes) marks.table();
  }

  @Override
  public String name() {
    return marks.name();
  }

  /** How many nodes bear it. */
  public int count(long version) {
    int inColumn = marks.storage.column() instanceof LabelColumn bits ? bits.count(version) : 0;
    return inColumn + marks.storage.listed(version);
  }

  /**
   * Puts the rows that bear it into {@code rows}, ascending from {@code from}, and returns how
   * many. It passes over the other rows without reading them.
   */
  int scan(int from, int[] rows, long version) {
    int found = 0;
    if (marks.storage.listed(version) > 0) {
      // A label that gets its column moves there whole, so it is never in both.
      var cursor = new ListCursor(marks.catalog.labelledRows, 0, new Version(version), false);
      for (cursor.seekFrom(marks.id, from); found < rows.length && cursor.next(); ) {
        rows[found++] = cursor.neighbour();
      }
    } else if (marks.storage.column() instanceof LabelColumn bits) {
      int limit = table().rowLimit(version);
      for (int row = from;
          found < rows.length && (row = bits.next(row, limit, version)) < limit; ) {
        rows[found++] = row++;
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return name();
  }
}
