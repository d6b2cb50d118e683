package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.loader.Import;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/** What the tests of imports share. */
abstract class Imports {
  @TempDir Path folder;
  private int databases;

  Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  Import cities(String text) throws IOException {
    return new Import().nodes("City", file("cities.csv", text));
  }

  /** The graph of an import, which must be the same in a new database and in an open one. */
  List<String> graph(Import job) throws IOException {
    Path fresh = folder.resolve("db" + databases++);
    job.into(fresh);
    try (Database loaded = Database.open(fresh);
        Database live = Database.inMemory()) {
      job.into(live);
      assertThat(dump(live)).isEqualTo(dump(loaded));
      return dump(loaded);
    }
  }

  /** The message of an import that must fail, and leave nothing, in either kind of database. */
  String refusal(Import job) {
    Path fresh = folder.resolve("refused");
    String message = assertThrows(KithException.class, () -> job.into(fresh)).getMessage();
    assertThat(fresh).doesNotExist();
    try (Database live = Database.inMemory()) {
      String other = assertThrows(KithException.class, () -> job.into(live)).getMessage();
      assertThat(other).startsWith(String.valueOf(message).split(": ", -1)[0]);
      assertThat(live.schema().tables()).isEmpty();
    }
    return String.valueOf(message);
  }

  String remarks(Import job) throws IOException {
    try (Database live = Database.inMemory()) {
      return String.join("\n", job.into(live).remarks());
    }
  }

  static List<String> dump(Database database) {
    return database.read(
        tx -> {
          List<String> lines = new ArrayList<>();
          for (NodeTable table : tx.schema().tables()) {
            for (int row = 0; row < tx.rowLimit(table); row++) {
              var name = new StringBuilder(table.name());
              for (Label label : table.labels()) {
                name.append(tx.hasLabel(label, row) ? ":" + label.name() : "");
              }
              if (tx.exists(table, row)) {
                lines.add(name + properties(tx, table, row));
              }
            }
          }
          for (Relation edges : tx.schema().relations()) {
            for (int row = 0; row < tx.rowLimit(edges); row++) {
              if (tx.exists(edges, row)) {
                String ends = " " + tx.source(edges, row) + ">" + tx.target(edges, row);
                lines.add(edges.name() + ends + properties(tx, edges, row));
              }
            }
          }
          return lines;
        });
  }

  private static String properties(ReadTx tx, Table table, int row) {
    var values = new TreeMap<String, Object>();
    for (Property property : table.properties()) {
      Object value = tx.get(property, row);
      if (value != null) {
        values.put(property.name(), value instanceof String ? "'" + value + "'" : value);
      }
    }
    return values.toString();
  }
}
