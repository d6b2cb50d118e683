package org.kithdb.internal.snb.data;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/**
 * A whole graph as sorted sentences that do not depend on rows, such as {@code post 7 length=3} and
 * {@code person 1 LIKES post 7 creationDate=5}: from a database, or straight from CsvBasic tables.
 */
final class Facts {
  private Facts() {}

  static List<String> of(Tables basic) {
    List<String> facts = new ArrayList<>();
    basic
        .all()
        .forEach(
            (table, lines) -> {
              String[] name = table.replaceFirst(".*/", "").split("_", -1);
              lines.stream().skip(1).forEach(row -> addRow(name, lines.getFirst(), row, facts));
            });
    return facts.stream().sorted().toList();
  }

  static List<String> of(Path database) {
    List<String> facts = new ArrayList<>();
    try (Database db = Database.open(database)) {
      return db.read(
          tx -> {
            tx.schema().tables().forEach(table -> addNodes(tx, table, facts));
            tx.schema().relations().forEach(relation -> addEdges(tx, relation, facts));
            return facts.stream().sorted().toList();
          });
    }
  }

  private static void addRow(
      String[] name, List<String> header, List<String> row, List<String> facts) {
    String first = name[0] + " " + row.getFirst();
    if (name.length == 1) {
      IntStream.range(0, row.size())
          .filter(i -> !row.get(i).isEmpty())
          .forEach(i -> facts.add(first + " " + header.get(i) + "=" + row.get(i)));
    } else if (!header.get(1).endsWith(".id")) {
      facts.add(first + " " + name[1] + "=" + row.get(1));
    } else if (name[1].equals("containerOf")) {
      facts.add("post " + row.get(1) + " CONTAINED_IN " + first);
    } else {
      String type = name[1].replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
      String value = row.size() > 2 ? " " + header.get(2) + "=" + row.get(2) : "";
      facts.add(first + " " + type + " " + name[2] + " " + row.get(1) + value);
    }
  }

  private static void addNodes(ReadTx tx, NodeTable table, List<String> facts) {
    rows(tx, table)
        .forEach(row -> values(tx, table, row).forEach(v -> facts.add(node(tx, table, row) + v)));
  }

  private static void addEdges(ReadTx tx, Relation relation, List<String> facts) {
    rows(tx, relation)
        .forEach(
            edge ->
                facts.add(
                    node(tx, relation.source(), tx.source(relation, edge))
                        + (" " + relation.type() + " ")
                        + node(tx, relation.target(), tx.target(relation, edge))
                        + String.join("", values(tx, relation, edge))));
  }

  private static IntStream rows(ReadTx tx, Table table) {
    return IntStream.range(0, tx.rowLimit(table)).filter(row -> tx.exists(table, row));
  }

  private static String node(ReadTx tx, NodeTable table, int row) {
    List<String> labels =
        table.labels().stream().filter(l -> tx.hasLabel(l, row)).map(l -> l.name()).toList();
    String kind = labels.isEmpty() ? table.name() : String.join("+", labels);
    return kind.toLowerCase(Locale.ROOT) + " " + tx.get(table.key().orElseThrow(), row);
  }

  private static List<String> values(ReadTx tx, Table table, int row) {
    List<String> values = new ArrayList<>();
    for (Property property : table.properties()) {
      List<?> items =
          switch (property.isDerived() ? null : tx.get(property, row)) {
            case null -> List.of();
            case List<?> list -> list;
            case Instant time -> List.of(time.toEpochMilli());
            case LocalDate day -> List.of(day.atStartOfDay().toEpochSecond(ZoneOffset.UTC) * 1000);
            case Object other -> List.of(other);
          };
      items.forEach(item -> values.add(" " + property.name() + "=" + item));
    }
    return values;
  }
}
