package org.example.railways;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/** Keeps a small railway map in a folder, and asks it questions by name. The figures are rough. */
public final class Railways {
  private Railways() {}

  /** Takes the database's folder, and fills it on the first run. */
  public static void main(String[] arguments) {
    try (Database database = Database.open(Path.of(arguments.length > 0 ? arguments[0] : "db"))) {
      database.declare(
          Nodes.of("City")
              .key("name", Type.STRING)
              .property("postcode", Type.INT)
              .property("population", Type.INT),
          Edges.of("City", "RAIL", "City").undirected().property("km", Type.INT),
          new Unique("City", "postcode"),
          new Index("City", "population"));
      database.update(Railways::fillIfEmpty);
      IO.println(database.read(Railways::describe));
    }
  }

  private static void fillIfEmpty(WriteTx tx) {
    if (tx.nodes("City").findAny().isPresent()) {
      return;
    }
    Node paris = city(tx, "Paris", 75000, 2_100_000);
    Node lyon = city(tx, "Lyon", 69000, 520_000);
    Node dijon = city(tx, "Dijon", 21000, 160_000);
    Node marseille = city(tx, "Marseille", 13000, 870_000);
    tx.createEdge(paris, "RAIL", lyon, Map.of("km", 430));
    tx.createEdge(paris, "RAIL", dijon, Map.of("km", 315));
    tx.createEdge(dijon, "RAIL", lyon, Map.of("km", 195));
    tx.createEdge(lyon, "RAIL", marseille, Map.of("km", 320));
  }

  private static Node city(WriteTx tx, String name, int postcode, int population) {
    return tx.createNode(
        "City", Map.of("name", name, "postcode", postcode, "population", population));
  }

  private static String describe(ReadTx tx) {
    Node dijon = tx.findNode("City", "Dijon").orElseThrow();
    return "From Dijon: %s%nHalf a million or more: %s"
        .formatted(
            names(dijon.neighbours(Direction.BOTH, "RAIL")),
            names(tx.findNodesBetween("City", "population", 500_000, null)));
  }

  private static String names(List<Node> cities) {
    return cities.stream().map(city -> String.valueOf(city.get("name"))).collect(joining(", "));
  }
}
