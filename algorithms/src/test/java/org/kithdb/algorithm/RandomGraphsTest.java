package org.kithdb.algorithm;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.algorithm.TangledGraph.Arc;

/** Compares each algorithm with its definition, worked out slowly on plain lists. */
class RandomGraphsTest {
  record Case(int seed, List<String> labels, List<String> types) {
    TangledGraph graph() {
      return new TangledGraph(seed, 20, 30 + 60 * seed, 3);
    }
  }

  static Stream<Case> cases() {
    return IntStream.range(0, 4)
        .boxed()
        .flatMap(
            seed ->
                Stream.of(
                    new Case(seed, List.of(), List.of()),
                    new Case(seed, List.of("Busy"), List.of()),
                    new Case(seed, List.of("City"), List.of("ROAD")),
                    new Case(seed, List.of("Port"), List.of("FERRY")),
                    new Case(seed, List.of("Busy", "Depot"), List.of("SERVES", "ROAD"))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void ranksAreTheFixedPointOfTheRandomWalk(Case c) {
    try (TangledGraph graph = c.graph()) {
      List<Long> ids = graph.ids(c.labels());
      List<Arc> arcs = graph.arcs(ids, c.types(), Direction.OUT);
      Map<Long, Long> degrees = arcs.stream().collect(groupingBy(Arc::from, counting()));
      var rows =
          graph.db.read(
              new PageRank(c.labels(), c.types(), 0.7, null, null, null, null, null)::run);

      var next = new HashMap<Long, Double>();
      for (PageRank.Row row : rows) {
        double jumping = degrees.containsKey(row.nodeId()) ? 0.3 : 1;
        ids.forEach(id -> next.merge(id, jumping * row.rank() / ids.size(), Double::sum));
        for (Arc arc : from(arcs, row.nodeId())) {
          double share = 0.7 * row.rank() / degrees.getOrDefault(row.nodeId(), 0L);
          next.merge(arc.to(), share, Double::sum);
        }
      }
      assertThat(rows).extracting(PageRank.Row::nodeId).containsExactlyInAnyOrderElementsOf(ids);
      assertThat(rows)
          .isSortedAccordingTo(comparingDouble(row -> -row.rank()))
          .allSatisfy(
              row -> assertThat(next.get(row.nodeId())).isCloseTo(row.rank(), within(1e-8)));
      assertThat(rows.stream().mapToDouble(PageRank.Row::rank).sum()).isCloseTo(1, within(1e-9));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aComponentIsAllThatItsNodesCanReach(Case c) {
    try (TangledGraph graph = c.graph()) {
      List<Long> ids = graph.ids(c.labels());
      List<Arc> arcs = graph.arcs(ids, c.types(), Direction.BOTH);
      var rows = graph.db.read(new Components(c.labels(), c.types(), null)::run);

      assertThat(rows)
          .hasSameSizeAs(ids)
          .isSortedAccordingTo(
              comparingInt((Components.Row row) -> -row.size())
                  .thenComparingLong(Components.Row::component)
                  .thenComparingLong(Components.Row::nodeId));
      for (Components.Row row : rows) {
        Set<Long> reached = distances(arcs, row.nodeId(), false).keySet();
        assertThat(row.component()).isEqualTo(Collections.min(reached));
        assertThat(row.size()).isEqualTo(reached.size());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void trianglesAreLinkedPairsOfNeighbours(Case c) {
    try (TangledGraph graph = c.graph()) {
      List<Long> ids = graph.ids(c.labels());
      List<Arc> arcs = graph.arcs(ids, c.types(), Direction.BOTH);
      var rows = graph.db.read(new Triangles(c.labels(), c.types(), null)::run);

      assertThat(rows).hasSameSizeAs(ids).isSortedAccordingTo(comparingLong(r -> -r.triangles()));
      for (Triangles.Row row : rows) {
        Set<Long> around = around(arcs, row.nodeId());
        assertThat(2 * row.triangles())
            .isEqualTo(
                around.stream()
                    .flatMap(n -> around(arcs, n).stream())
                    .filter(around::contains)
                    .count());
      }
      assertThat(graph.db.read(new Triangles(c.labels(), c.types(), 5)::run))
          .isEqualTo(rows.subList(0, 5));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void noNodeHasMoreNeighboursInAnotherCommunity(Case c) {
    try (TangledGraph graph = c.graph()) {
      List<Long> ids = graph.ids(c.labels());
      List<Arc> arcs = graph.arcs(ids, c.types(), Direction.BOTH);
      Map<Long, Long> communities =
          graph.db.read(new Communities(c.labels(), c.types(), null)::run).stream()
              .collect(toMap(Communities.Row::nodeId, Communities.Row::community));

      assertThat(communities).containsOnlyKeys(ids);
      communities.forEach(
          (id, community) -> {
            Map<Long, Long> votes =
                around(arcs, id).stream()
                    .map(n -> communities.getOrDefault(n, -1L))
                    .collect(groupingBy(identity(), counting()));
            assertThat(votes.values()).allMatch(n -> n <= votes.getOrDefault(community, 0L));
            assertThat(distances(arcs, id, false)).containsKey(community);
          });
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void searchesFollowRealEdgesByTheShortestWay(Case c) {
    try (TangledGraph graph = c.graph()) {
      List<Long> ids = graph.ids(List.of());
      List<Long> ends = graph.ids(c.labels());
      var random = new Random(c.seed());
      for (Direction way : Direction.values()) {
        List<Arc> arcs = graph.arcs(ids, c.types(), way);
        for (int i = 0; i < 8; i++) {
          long from = ends.get(random.nextInt(ends.size()));
          long to = ends.get(random.nextInt(ends.size()));
          var near = new Neighbours(null, null, from, c.types(), way, 2, null);
          assertNeighbours(graph.db.read(near::run), arcs, from);
          var path = new ShortestPath(null, null, null, null, from, to, c.types(), way, null);
          assertPath(graph.db.read(path::run), arcs, from, to, false);
          assertPath(graph.db.read(path.weight("km")::run), arcs, from, to, true);
        }
      }
    }
  }

  @Test
  void resultsAreIdenticalOnAnyNumberOfThreads() {
    Function<ReadTx, List<?>> all =
        tx ->
            List.of(
                PageRank.of().run(tx),
                Components.of().run(tx),
                Triangles.of().run(tx),
                Communities.of().run(tx));
    try (var alone = new TangledGraph(7, 2000, 15_000, 1);
        var shared = new TangledGraph(7, 2000, 15_000, 5)) {
      assertThat(shared.db.read(all)).isEqualTo(alone.db.read(all));
    }
  }

  private static void assertNeighbours(List<Neighbours.Row> rows, List<Arc> arcs, long start) {
    Map<Long, Double> distances = distances(arcs, start, false);
    distances.values().removeIf(distance -> distance > 2);
    assertThat(rows)
        .hasSize(distances.size() - 1)
        .isSortedAccordingTo(comparingInt(r -> r.depth()));
    for (Neighbours.Row row : rows) {
      assertThat(distances)
          .containsEntry(row.nodeId(), (double) row.depth())
          .containsEntry(row.fromNodeId(), row.depth() - 1.0);
      assertThat(from(arcs, row.fromNodeId()))
          .anyMatch(
              a ->
                  a.to() == row.nodeId()
                      && a.type().equals(row.edge())
                      && a.direction() == row.direction());
    }
  }

  private static void assertPath(
      List<ShortestPath.Row> path, List<Arc> arcs, long from, long to, boolean weighted) {
    Double distance = distances(arcs, from, weighted).get(to);
    if (distance == null) {
      assertThat(path).isEmpty();
      return;
    }
    assertThat(path.getFirst().nodeId()).isEqualTo(from);
    assertThat(path.getLast().nodeId()).isEqualTo(to);
    assertThat(path.getLast().distance()).isEqualTo(distance);
    for (int i = 1; i < path.size(); i++) {
      ShortestPath.Row row = path.get(i);
      double cost = row.distance() - path.get(i - 1).distance();
      assertThat(from(arcs, path.get(i - 1).nodeId()))
          .filteredOn(a -> a.to() == row.nodeId() && a.type().equals(row.edge()))
          .anyMatch(a -> a.direction() == row.direction() && cost == (weighted ? a.km() : 1));
    }
  }

  private static List<Arc> from(List<Arc> arcs, long node) {
    return arcs.stream().filter(arc -> arc.from() == node).toList();
  }

  private static Set<Long> around(List<Arc> arcs, long node) {
    return from(arcs, node).stream().map(Arc::to).filter(to -> to != node).collect(toSet());
  }

  /** Bellman and Ford's way. */
  private static Map<Long, Double> distances(List<Arc> arcs, long start, boolean weighted) {
    var distances = new HashMap<>(Map.of(start, 0.0));
    for (Map<Long, Double> before = Map.of(); !before.equals(distances); ) {
      before = Map.copyOf(distances);
      for (Arc arc : arcs) {
        Double distance = distances.get(arc.from());
        if (distance != null) {
          distances.merge(arc.to(), distance + (weighted ? arc.km() : 1), Math::min);
        }
      }
    }
    return distances;
  }
}
