package org.kithdb.algorithm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.Options;
import org.kithdb.WriteTx;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/**
 * A seeded graph with every kind of key and shape of edge, extra labels, deleted rows, loops and
 * parallel edges; and the same graph as plain lists.
 */
final class TangledGraph implements AutoCloseable {
  record Place(long id, List<String> labels) {}

  record Link(long source, long target, String type, double km) {}

  /** A link as it is followed. */
  record Arc(long from, long to, String type, Direction direction, double km) {}

  private static final List<String> LABELS = List.of("City", "Port", "Depot");

  final Database db;
  final List<Place> places = new ArrayList<>();
  final List<Link> links = new ArrayList<>();

  TangledGraph(long seed, int nodes, int edges, int threads) {
    db = Database.inMemory(Options.defaults().withScanThreads(threads));
    db.declare(
        Nodes.of("City").key("name", Type.STRING).extraLabel("Busy"),
        Nodes.of("Port").key("code", Type.LONG).extraLabel("Busy"),
        Nodes.of("Depot"),
        Edges.of("City", "ROAD", "City").property("km", Type.DOUBLE),
        Edges.of("City", "ROAD", "Port").property("km", Type.INT),
        Edges.of("Port", "FERRY", "Port").undirected().property("km", Type.LONG),
        Edges.of("Depot", "SERVES", "City").single().property("km", Type.ANY),
        Edges.of("Port", "STOCKS", "Depot").property("km", Type.INT));
    db.update(tx -> fill(tx, new Random(seed), nodes, edges));
    db.read(
        tx -> {
          for (Node node : LABELS.stream().flatMap(tx::nodes).toList()) {
            places.add(new Place(node.id(), node.labels()));
            node.edges(Direction.OUT).stream()
                .filter(edge -> edge.source().equals(node))
                .map(e -> new Link(node.id(), e.target().id(), e.type(), km(e.properties())))
                .forEach(links::add);
          }
          return null;
        });
    places.sort(Comparator.comparingLong(Place::id));
  }

  private static double km(Map<String, Object> properties) {
    return ((Number) properties.getOrDefault("km", Double.NaN)).doubleValue();
  }

  private static void fill(WriteTx tx, Random random, int nodes, int edges) {
    var cities = new ArrayList<Node>();
    var ports = new ArrayList<Node>();
    var depots = new ArrayList<Node>();
    for (int i = 0; i < nodes; i++) {
      cities.add(tx.createNode("City", Map.of("name", "city" + i)));
      ports.add(tx.createNode("Port", Map.of("code", (long) i)));
      depots.add(tx.createNode("Depot", Map.of()));
      tx.addLabel(pick(random, cities), "Busy");
      tx.addLabel(pick(random, ports), "Busy");
      if (random.nextBoolean()) {
        tx.createEdge(depots.getLast(), "SERVES", pick(random, cities), Map.of("km", i % 7));
      }
    }
    for (int i = 0; i < edges; i++) {
      int km = random.nextInt(9);
      Node city = pick(random, cities);
      Node port = pick(random, ports);
      var edge =
          switch (random.nextInt(6)) {
            case 0, 1 -> tx.createEdge(city, "ROAD", pick(random, cities), Map.of("km", km / 2.0));
            case 2 -> tx.createEdge(city, "ROAD", port, Map.of("km", km));
            case 3 -> tx.createEdge(port, "STOCKS", pick(random, depots), Map.of("km", km));
            default -> tx.createEdge(port, "FERRY", pick(random, ports), Map.of("km", km));
          };
      if (random.nextInt(10) == 0) {
        tx.delete(edge);
      }
    }
    for (int i = 0; i < nodes / 10; i++) {
      List.of(cities, ports, depots).forEach(all -> tx.delete(all.get(random.nextInt(nodes))));
    }
  }

  /** Favours the first nodes, which makes hubs, loops and parallel edges. */
  private static Node pick(Random random, List<Node> nodes) {
    return nodes.get(random.nextInt(1 + random.nextInt(nodes.size())));
  }

  /** The ids of the nodes with any of these labels, or of all, ascending. */
  List<Long> ids(List<String> labels) {
    return places.stream()
        .filter(place -> labels.isEmpty() || place.labels().stream().anyMatch(labels::contains))
        .map(Place::id)
        .toList();
  }

  List<Arc> arcs(List<Long> ids, List<String> types, Direction way) {
    var arcs = new ArrayList<Arc>();
    for (Link l : links) {
      if (ids.contains(l.source())
          && ids.contains(l.target())
          && (types.isEmpty() || types.contains(l.type()))) {
        boolean undirected = l.type().equals("FERRY");
        if (undirected || way != Direction.IN) {
          Direction direction = undirected ? Direction.BOTH : Direction.OUT;
          arcs.add(new Arc(l.source(), l.target(), l.type(), direction, l.km()));
        }
        if (undirected ? l.source() != l.target() : way != Direction.OUT) {
          Direction direction = undirected ? Direction.BOTH : Direction.IN;
          arcs.add(new Arc(l.target(), l.source(), l.type(), direction, l.km()));
        }
      }
    }
    return arcs;
  }

  @Override
  public void close() {
    db.close();
  }
}
