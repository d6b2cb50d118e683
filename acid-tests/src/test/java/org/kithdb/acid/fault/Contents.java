package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;

/** A whole graph as plain values: its declarations, and each node and edge with all it has. */
public final class Contents {
  private final List<List<?>> rows = new ArrayList<>();

  private final boolean withIds;

  private Contents(ReadTx tx, boolean withIds) {
    this.withIds = withIds;
    for (Declaration declaration : tx.schema().declarations()) {
      if (!(declaration instanceof Edges edges)
          || tx.count(tx.schema().relation(edges.source(), edges.type(), edges.target())) > 0) {
        rows.add(List.of(declared(declaration)));
      }
    }
    for (NodeTable table : tx.schema().tables()) {
      tx.nodes(table.name()).sorted(Comparator.comparing(this::identity)).forEach(this::add);
    }
  }

  public static Contents of(Database database) {
    return database.read(tx -> new Contents(tx, true));
  }

  /**
   * For a graph that another run has made, and that may have reused other rows. Its nodes go by
   * their {@code id} or {@code name}.
   */
  static Contents withoutIds(Database database) {
    return database.read(tx -> new Contents(tx, false));
  }

  /** Asserts that a database holds exactly this, and that its checker finds no fault. */
  public void assertHeldBy(Database database) {
    assertReadFrom(database);
    assertThat(database.check().faults()).isEmpty();
  }

  void assertReadFrom(Database database) {
    List<List<?>> found = database.read(tx -> new Contents(tx, withIds)).rows;
    int first = Arrays.mismatch(found.toArray(), rows.toArray());
    if (first >= 0) {
      throw new AssertionError(
          "Expected %.300s but found %.300s".formatted(row(rows, first), row(found, first)));
    }
  }

  private static Object row(List<List<?>> rows, int index) {
    return index < rows.size() ? rows.get(index) : "no more rows";
  }

  /** Leaves out the names that nothing has declared, since a copy forgets those that are unused. */
  private static Object declared(Declaration declaration) {
    return switch (declaration) {
      case Nodes nodes -> Arrays.asList(nodes.label(), nodes.key(), declared(nodes.columns()));
      case Edges edges ->
          List.of(
              edges.source(),
              edges.type(),
              edges.target(),
              edges.shape(),
              declared(edges.columns()));
      default -> declaration;
    };
  }

  private static List<Column> declared(List<Column> columns) {
    return columns.stream().filter(column -> !column.inferred()).toList();
  }

  private void add(Node node) {
    rows.add(List.of(identity(node), node.labels(), node.properties()));
    node.edges(Direction.BOTH).stream()
        .map(
            edge ->
                List.of(
                    withIds ? edge.id() : 0,
                    identity(edge.source()),
                    edge.type(),
                    identity(edge.target()),
                    edge.properties()))
        .sorted(Comparator.comparing(Object::toString))
        .forEach(rows::add);
  }

  private String identity(Node node) {
    return withIds ? "#" + node.id() : node.get("id") + "/" + node.get("name");
  }
}
