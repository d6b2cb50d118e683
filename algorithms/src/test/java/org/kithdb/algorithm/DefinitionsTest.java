package org.kithdb.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kithdb.algorithm.MatrixGraph.FAR;
import static org.kithdb.algorithm.MatrixGraph.at;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.CancelledException;

/** Each algorithm beside its definition, worked out naively on seeded graphs. */
class DefinitionsTest {
  private static final Offset<Double> CLOSE = within(1e-6);

  static LongStream seeds() {
    return LongStream.rangeClosed(1, 12);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void distancesClosenessAndBetweennessFollowFromAllShortestPaths(long seed) {
    Direction way = List.of(Direction.values()).get((int) seed % 3);
    boolean weighted = seed % 2 == 0;
    String weight = weighted ? "w" : null;
    try (var graph = new MatrixGraph(seed, 2)) {
      double[][] far = graph.distances(way, weighted);

      assertThat(graph.db.read(Distances.from("M", 0).direction(way).weight(weight)::run))
          .hasSize((int) Arrays.stream(far[0]).filter(Double::isFinite).count())
          .isSortedAccordingTo(Comparator.comparingDouble(Distances.Row::distance))
          .allSatisfy(row -> assertThat(row.distance()).isEqualTo(far[0][at(row.key())]));
      assertThat(graph.db.read(Closeness.of().direction(way).weight(weight)::run))
          .hasSize(graph.size)
          .allSatisfy(
              row -> assertThat(row.score()).isCloseTo(closeness(far, at(row.key())), CLOSE));
      double[][] paths = pathCounts(graph, far, way, weighted);
      double pairShare = way == Direction.BOTH ? 0.5 : 1;
      assertThat(graph.db.read(Betweenness.of().direction(way).weight(weight)::run))
          .hasSize(graph.size)
          .allSatisfy(
              row ->
                  assertThat(row.score())
                      .isCloseTo(pairShare * betweenness(far, paths, at(row.key())), CLOSE));
    }
  }

  private static double closeness(double[][] far, int node) {
    double[] inward =
        Arrays.stream(far).mapToDouble(row -> row[node]).filter(Double::isFinite).toArray();
    double others = inward.length - 1;
    return others == 0 ? 0 : others / Arrays.stream(inward).sum() * others / (far.length - 1);
  }

  private static double[][] pathCounts(
      MatrixGraph graph, double[][] far, Direction way, boolean weighted) {
    double[][] paths = new double[graph.size][graph.size];
    for (int from = 0; from < graph.size; from++) {
      double[] near = far[from];
      paths[from][from] = 1;
      for (int to :
          IntStream.range(0, graph.size)
              .boxed()
              .sorted(Comparator.comparingDouble(it -> near[it]))
              .toList()) {
        for (int last = 0; last < graph.size && near[to] < FAR; last++) {
          paths[from][to] +=
              near[last] + graph.length(last, to, way, weighted) == near[to]
                  ? paths[from][last]
                  : 0;
        }
      }
    }
    return paths;
  }

  private static double betweenness(double[][] far, double[][] paths, int node) {
    double sum = 0;
    for (int from = 0; from < far.length; from++) {
      for (int to = 0; to < far.length; to++) {
        if (from != node
            && to != node
            && far[from][to] < FAR
            && far[from][node] + far[node][to] == far[from][to]) {
          sum += paths[from][node] * paths[node][to] / paths[from][to];
        }
      }
    }
    return sum;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void strongComponentsAreThoseThatReachEachOther(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      double[][] far = graph.distances(Direction.OUT, false);
      List<StrongComponents.Row> rows = graph.db.read(StrongComponents.of()::run);

      assertThat(rows).hasSize(graph.size);
      for (var a : rows) {
        assertThat(rows)
            .allMatch(
                b ->
                    (a.component() == b.component())
                        == (far[at(a.key())][at(b.key())] + far[at(b.key())][at(a.key())] < FAR));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void coresAndCoefficientsFollowFromEachNodesNeighbours(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      assertThat(graph.db.read(CoreNumbers.of()::run))
          .hasSize(graph.size)
          .allSatisfy(
              row -> {
                assertThat(core(graph, row.core())).contains(at(row.key()));
                assertThat(core(graph, row.core() + 1)).doesNotContain(at(row.key()));
              });
      for (Direction way : List.of(Direction.BOTH, Direction.OUT)) {
        assertThat(graph.db.read(Clustering.of().directed(way == Direction.OUT)::run))
            .hasSize(graph.size)
            .allSatisfy(
                row ->
                    assertThat(row.coefficient())
                        .isCloseTo(coefficient(graph, at(row.key()), way), CLOSE));
      }
    }
  }

  private static Set<Integer> core(MatrixGraph graph, int degree) {
    Set<Integer> left = IntStream.range(0, graph.size).boxed().collect(Collectors.toSet());
    for (boolean shrank = true; shrank; ) {
      shrank =
          left.removeIf(
              node ->
                  Arrays.stream(graph.neighbours(node, Direction.BOTH))
                          .filter(left::contains)
                          .count()
                      < degree);
    }
    return left;
  }

  private static double coefficient(MatrixGraph graph, int node, Direction way) {
    int[] around = graph.neighbours(node, Direction.BOTH);
    double links = 0;
    for (int a : around) {
      links += Arrays.stream(around).filter(b -> graph.length(a, b, way, false) < FAR).count();
    }
    return links == 0 ? 0 : links / around.length / (around.length - 1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void personalWeightedRanksAreWhatOneMoreStepOfTheWalkLeaves(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      double[] ranks = new double[graph.size];
      graph
          .db
          .read(PageRank.of().weight("w").from(0, 1)::run)
          .forEach(row -> ranks[at(row.key())] = row.rank());

      double[] next = new double[graph.size];
      for (int from = 0; from < graph.size; from++) {
        double out = Arrays.stream(graph.total[from]).sum();
        for (int to = 0; to < graph.size; to++) {
          double jump = to < 2 ? 0.5 : 0;
          next[to] +=
              ranks[from] * (out == 0 ? jump : 0.15 * jump + 0.85 * graph.total[from][to] / out);
        }
      }
      assertThat(ranks).containsExactly(next, CLOSE);
      assertThat(Arrays.stream(ranks).sum()).isCloseTo(1, CLOSE);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noMoveToANeighboursCommunityRaisesLouvainsModularityMuchAndLeidensIsAsHigh(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      long[] louvain = new long[graph.size];
      long[] leiden = new long[graph.size];
      graph
          .db
          .read(Louvain.of().weight("w")::run)
          .forEach(row -> louvain[at(row.key())] = row.community());
      graph
          .db
          .read(Leiden.of().weight("w")::run)
          .forEach(row -> leiden[at(row.key())] = row.community());

      double reached = graph.modularity(louvain);
      assertThat(graph.modularity(leiden)).isGreaterThan(reached - 0.03);
      for (int node = 0; node < graph.size; node++) {
        for (int neighbour : graph.neighbours(node, Direction.BOTH)) {
          long[] moved = louvain.clone();
          moved[node] = louvain[neighbour];
          assertThat(graph.modularity(moved)).isLessThan(reached + 0.01);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void spanningTreeWeighsWhatKruskalsDoes(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      int[] trees = IntStream.range(0, graph.size).toArray();
      double least = 0;
      for (int weight = 1; weight <= 5; weight++) {
        for (int a = 0; a < graph.size; a++) {
          for (int b : graph.neighbours(a, Direction.BOTH)) {
            int kept = trees[a];
            int gone = trees[b];
            if (kept != gone && graph.length(a, b, Direction.BOTH, true) == weight) {
              Arrays.setAll(trees, node -> trees[node] == gone ? kept : trees[node]);
              least += weight;
            }
          }
        }
      }

      List<SpanningTree.Row> rows = graph.db.read(SpanningTree.of().weight("w")::run);
      assertThat(rows.stream().mapToDouble(SpanningTree.Row::weight).sum()).isEqualTo(least);
      assertThat(rows)
          .filteredOn(row -> row.parentNodeId() == null)
          .hasSize((int) Arrays.stream(trees).distinct().count());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void shortestFewPathsAreTheFirstOfAllInOrderOfLength(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      var lengths = new ArrayList<Double>();
      var open =
          new PriorityQueue<List<Integer>>(Comparator.comparingDouble(path -> length(graph, path)));
      for (open.add(List.of(0)); !open.isEmpty() && lengths.size() < 6; ) {
        List<Integer> path = open.remove();
        if (path.getLast() == 1) {
          lengths.add(length(graph, path));
        } else if (length(graph, path) < 16) {
          Arrays.stream(graph.neighbours(path.getLast(), Direction.OUT))
              .filter(next -> !path.contains(next))
              .forEach(next -> open.add(Stream.concat(path.stream(), Stream.of(next)).toList()));
        }
      }

      assertThat(graph.db.read(KShortestPaths.between(null, 0, 1).weight("w").k(6)::run))
          .filteredOn(row -> at(row.key()) == 1 && row.distance() <= 16)
          .map(KShortestPaths.Row::distance)
          .isEqualTo(lengths.stream().filter(length -> length <= 16).toList());
    }
  }

  private static double length(MatrixGraph graph, List<Integer> path) {
    return IntStream.range(1, path.size())
        .mapToDouble(i -> graph.lightest[path.get(i - 1)][path.get(i)])
        .sum();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void similarityIsJaccardsForEveryPairThatSharesANeighbour(long seed) {
    try (var graph = new MatrixGraph(seed, 2)) {
      var expected = new HashMap<List<Integer>, Double>();
      for (int a = 0; a < graph.size; a += 3) {
        for (int b = 0; b < graph.size; b += 3) {
          int[] both =
              IntStream.concat(
                      Arrays.stream(graph.neighbours(a, Direction.OUT)),
                      Arrays.stream(graph.neighbours(b, Direction.OUT)))
                  .toArray();
          double either = (double) Arrays.stream(both).distinct().count();
          if (a != b && either < both.length) {
            expected.put(List.of(a, b), (both.length - either) / either);
          }
        }
      }

      assertThat(
              graph.db.read(NodeSimilarity.of("M").top(100)::run).stream()
                  .collect(
                      Collectors.toMap(
                          row -> List.of(at(row.key()), at(row.otherKey())),
                          NodeSimilarity.Row::score)))
          .isEqualTo(expected);
    }
  }

  @Test
  void resultsAreTheSameOnAnyNumberOfThreadsAndEachCanBeCancelled() {
    List<Function<ReadTx, List<?>>> all =
        List.of(
            Betweenness.of().weight("w")::run,
            Closeness.of()::run,
            Louvain.of()::run,
            Leiden.of()::run,
            LabelRounds.of()::run,
            NodeSimilarity.of()::run,
            StrongComponents.of()::run,
            CoreNumbers.of()::run,
            FastRp.of().dimensions(8)::run);
    try (var one = new MatrixGraph(3, 1);
        var many = new MatrixGraph(3, 4)) {
      for (Function<ReadTx, List<?>> algorithm : all) {
        assertThat(many.db.read(algorithm)).isNotEmpty().isEqualTo(one.db.read(algorithm));
        try (var tx = many.db.beginRead()) {
          tx.cancel();
          assertThatThrownBy(() -> algorithm.apply(tx)).isInstanceOf(CancelledException.class);
        }
      }
    }
  }

  @Test
  void topologicalOrderFollowsTheLongestPathsOrNamesANodeOnACycle() {
    try (var db = Database.inMemory()) {
      db.update(tx -> link(tx, "a b", "b c", "a c", "c d", "e d"));
      assertThat(db.read(TopologicalOrder.of()::run))
          .map(row -> row.key() + "" + row.depth())
          .containsExactly("a0", "e0", "b1", "c2", "d3");

      db.update(tx -> link(tx, "c c"));
      assertThatThrownBy(() -> db.read(TopologicalOrder.of()::run))
          .hasMessageStartingWith("N c is on a cycle");
    }
  }

  @Test
  void labelsSwapAtOnceAndTiesGoToTheLeastKey() {
    try (var db = Database.inMemory()) {
      db.update(tx -> link(tx, "c b", "b a"));

      assertThat(db.read(LabelRounds.of().rounds(1)::run))
          .map(row -> row.key() + "" + row.communityKey())
          .containsExactlyInAnyOrder("cb", "ba", "ab");
    }
  }

  @Test
  void embeddingsOfOneCliqueLieCloserThanThoseOfTwo() {
    try (var db = Database.inMemory()) {
      db.update(
          tx ->
              link(
                  tx, "a b", "b c", "a c", "a d", "b d", "c d", "d w", "w x", "x y", "w y", "w z",
                  "x z", "y z"));
      Map<Object, List<Double>> vectors =
          db.read(FastRp.of()::run).stream()
              .collect(Collectors.toMap(FastRp.Row::key, FastRp.Row::embedding));

      assertThat(vectors.get("a")).hasSize(128);
      assertThat(dot(vectors.get("a"), vectors.get("b")))
          .isGreaterThan(2 * dot(vectors.get("a"), vectors.get("z")));
    }
  }

  private static double dot(List<Double> a, List<Double> b) {
    return IntStream.range(0, a.size()).mapToDouble(i -> a.get(i) * b.get(i)).sum();
  }

  private static void link(WriteTx tx, String... pairs) {
    for (String pair : pairs) {
      List<Node> ends =
          Stream.of(pair.split(" ", -1))
              .map(
                  name ->
                      tx.findNode("N", "name", name)
                          .orElseGet(() -> tx.createNode("N", Map.of("name", name))))
              .toList();
      tx.createEdge(ends.getFirst(), "TO", ends.getLast());
    }
  }
}
