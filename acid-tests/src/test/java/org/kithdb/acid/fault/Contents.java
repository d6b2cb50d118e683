package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/** A whole graph as plain values: its declarations, and each node and edge with all it has. */
public final class Contents {
  private final List<List<?>> rows = new ArrayList<>();

  private Contents(ReadTx tx) {
    rows.add(tx.schema().declarations());
    tx.schema().tables().forEach(table -> add(tx, table));
    tx.schema().relations().forEach(relation -> add(tx, relation));
  }

  public static Contents of(Database database) {
    return database.read(Contents::new);
  }

  /** Asserts that a database holds exactly this, and that its checker finds no fault. */
  public void assertHeldBy(Database database) {
    assertReadFrom(database);
    assertThat(database.check().faults()).isEmpty();
  }

  void assertReadFrom(Database database) {
    List<List<?>> found = of(database).rows;
    int first = Arrays.mismatch(found.toArray(), rows.toArray());
    if (first >= 0) {
      throw new AssertionError(
          "Expected %.300s but found %.300s".formatted(row(rows, first), row(found, first)));
    }
  }

  private static Object row(List<List<?>> rows, int index) {
    return index < rows.size() ? rows.get(index) : "no more rows";
  }

  private void add(ReadTx tx, Table table) {
    String name = table.name();
    List<Property> properties = table.properties();
    for (int row = 0, limit = tx.rowLimit(table); row < limit; row++) {
      if (tx.exists(table, row)) {
        List<Object> cells = new ArrayList<>(List.of(name, row));
        if (table instanceof Relation relation) {
          cells.add(tx.source(relation, row));
          cells.add(tx.target(relation, row));
        } else {
          for (Label label : ((NodeTable) table).labels()) {
            cells.add(tx.hasLabel(label, row));
          }
        }
        for (Property property : properties) {
          cells.add(tx.get(property, row));
        }
        rows.add(cells);
      }
    }
  }
}
