package org.kithdb.loader;

import java.util.List;
import org.kithdb.schema.Column;

/**
 * What an import did.
 *
 * @param tables the node tables and then the relations that its files held
 * @param skippedRows how many bad rows it left out
 * @param remarks what it took for granted, and a reader should check: the columns of keys and ends,
 *     why a column is text, and the rows that were no data
 */
public record ImportReport(List<Table> tables, long skippedRows, List<String> remarks) {
  /** Copies the lists. */
  public ImportReport {
    tables = List.copyOf(tables);
    remarks = List.copyOf(remarks);
  }

  /**
   * What went into one table.
   *
   * @param name a label, or a relation's {@code Source-TYPE-Target}
   * @param holdsEdges whether it is a relation
   * @param rows how many nodes or edges were added
   * @param key the name of the primary key, or the empty string if there is none
   * @param columns the properties that the files had, with their types
   */
  public record Table(
      String name, boolean holdsEdges, long rows, String key, List<Column> columns) {
    /** Copies the list. */
    public Table {
      columns = List.copyOf(columns);
    }
  }
}
