package org.kithdb.traverse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.kithdb.ReadTx.NONE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.ReadTx;

/** Compares the searches with Floyd and Warshall's, on seeded random graphs. */
class SearchTest {
  private static final int GRAPHS = 25;

  @Test
  void twoHopsHoldsTheNodesOneOrTwoEdgesAwayWhetherItProbesOrMarks() {
    onRandomGraphs(
        (graph, tx) -> {
          double[][] hops = graph.fewestHops();
          for (int centre = 0; centre < graph.size; centre++) {
            double[] away = hops[centre];
            int[] expected =
                IntStream.range(0, graph.size).filter(n -> away[n] == 1 || away[n] == 2).toArray();
            TwoHops probing = TwoHops.around(tx, graph.roads, centre);
            TwoHops marking = TwoHops.around(tx, graph.roads, centre);
            marking.expect(Integer.MAX_VALUE);
            RowSet members = marking.members();

            assertThat(candidates(graph).filter(probing::contains).toArray()).isEqualTo(expected);
            assertThat(candidates(graph).filter(marking::contains).toArray()).isEqualTo(expected);
            assertThat(IntStream.range(0, members.size()).map(members::row).sorted().toArray())
                .isEqualTo(expected);
            assertThat(candidates(graph).filter(probing::isNeighbour).toArray())
                .isEqualTo(IntStream.of(expected).filter(n -> away[n] == 1).toArray());
          }
        });
  }

  @Test
  void distanceIsTheFewestEdges() {
    onRandomGraphs(
        (graph, tx) -> {
          double[][] hops = graph.fewestHops();
          ShortestPaths search = ShortestPaths.over(tx, graph.roads);
          for (int from = 0; from < graph.size; from++) {
            for (int to = 0; to < graph.size; to++) {
              double expected = hops[from][to];
              assertThat(search.distance(from, to))
                  .isEqualTo(
                      expected == RandomGraph.NO_WAY ? ShortestPaths.UNREACHABLE : (int) expected);
            }
          }
        });
  }

  @Test
  void everyShortestPathComesOnce() {
    onRandomGraphs(
        (graph, tx) -> {
          double[][] hops = graph.fewestHops();
          ShortestPaths search = ShortestPaths.over(tx, graph.roads);
          for (int from = 0; from < graph.size; from += 5) {
            for (int to = 0; to < graph.size; to++) {
              var found = new ArrayList<List<Integer>>();
              PathCursor paths = search.all(from, to);
              while (paths.next()) {
                found.add(IntStream.rangeClosed(0, paths.length()).mapToObj(paths::node).toList());
              }
              assertThat(found).containsExactlyInAnyOrderElementsOf(paths(hops, from, to).toList());
            }
          }
        });
  }

  @Test
  void cheapestPathHasTheLeastCostAndFollowsRealEdges() {
    onRandomGraphs(
        (graph, tx) -> {
          double[][] least = graph.leastTolls();
          CheapestPath route =
              CheapestPath.over(tx, graph.roads.out(), road -> tx.getInt(graph.toll, road.edge()));
          for (int from = 0; from < graph.size; from += 3) {
            for (int to = 0; to < graph.size; to++) {
              assertThat(route.find(from, to)).isEqualTo(least[from][to]);
              int[] towns = route.nodes();
              if (least[from][to] == RandomGraph.NO_WAY) {
                assertThat(towns).isEmpty();
              } else {
                assertThat(towns).startsWith(from).endsWith(to);
                assertThat(
                        IntStream.range(1, towns.length)
                            .mapToDouble(i -> graph.tolls[towns[i - 1]][towns[i]])
                            .sum())
                    .isEqualTo(least[from][to]);
              }
            }
          }
        });
  }

  @Test
  void closestPairsAreAllThoseAtTheLeastCost() {
    var random = new Random(1);
    onRandomGraphs(
        (graph, tx) -> {
          if (!graph.roads.isUndirected()) {
            return;
          }
          // Few different costs make many ties.
          double[][] costs = graph.leastCosts(toll -> 1 + Math.floor(toll / 4));
          ClosestPairs search =
              ClosestPairs.over(
                  tx,
                  graph.roads.out(),
                  road -> 1 + Math.floorDiv(tx.getInt(graph.toll, road.edge()), 4));
          for (int round = 0; round < 200; round++) {
            int[] from = random.ints(random.nextInt(5), 0, graph.size).toArray();
            int[] to = random.ints(random.nextInt(5), 0, graph.size).toArray();
            var byCost = new TreeMap<Double, Set<ClosestPairs.Pair>>();
            for (int a : from) {
              for (int b : to) {
                byCost
                    .computeIfAbsent(costs[a][b], _ -> new HashSet<>())
                    .add(new ClosestPairs.Pair(a, b));
              }
            }
            byCost.put(RandomGraph.NO_WAY, Set.of());

            assertThat(search.find(from, to)).isEqualTo(byCost.firstKey());
            assertThat(search.pairs()).isEqualTo(byCost.firstEntry().getValue());
          }
        });
  }

  @Test
  void sortedRowsCountWhatTheyShareWhateverTheirLengths() {
    var random = new Random(2);
    for (int round = 0; round < 500; round++) {
      int[] a = random.ints(random.nextInt(12), 0, 300).distinct().sorted().toArray();
      int[] b = random.ints(random.nextInt(300), 0, 300).distinct().sorted().toArray();
      long common = IntStream.of(a).filter(row -> IntStream.of(b).anyMatch(n -> n == row)).count();

      assertThat(SortedRows.countCommon(a, b)).isEqualTo(common);
      assertThat(SortedRows.countCommon(b, a)).isEqualTo(common);
    }
  }

  @Test
  void nothingIsFoundFromOrToAMissingNode() {
    onRandomGraphs(
        (graph, tx) -> {
          ShortestPaths search = ShortestPaths.over(tx, graph.roads);
          TwoHops circle = TwoHops.around(tx, graph.roads, NONE);
          circle.expect(Integer.MAX_VALUE);

          assertThat(search.distance(NONE, NONE)).isEqualTo(ShortestPaths.UNREACHABLE);
          assertThat(search.all(0, graph.size).next()).isFalse();
          assertThat(CheapestPath.over(tx, graph.roads.out(), _ -> 1).find(NONE, 0)).isInfinite();
          assertThat(candidates(graph).filter(circle::contains)).isEmpty();
        });
  }

  @Test
  void aNegativeCostIsRefused() {
    try (var graph = new RandomGraph(0)) {
      graph.db.update(
          tx -> {
            int added = tx.addNode(graph.roads.source());
            tx.addEdge(graph.roads, added, 0);
            CheapestPath route = CheapestPath.over(tx, graph.roads.out(), _ -> -1);

            assertThatIllegalArgumentException()
                .isThrownBy(() -> route.find(added, 0))
                .withMessageContaining("zero or more");
          });
    }
  }

  @Test
  void aVeryLongPathThroughNodesAddedAfterPreparingIsFound() {
    try (var graph = new RandomGraph(0)) {
      graph.db.update(
          tx -> {
            ShortestPaths search = ShortestPaths.over(tx, graph.roads);
            int first = tx.addNode(graph.roads.source());
            int last = first;
            for (int i = 0; i < 50_000; i++) {
              int next = tx.addNode(graph.roads.source());
              tx.addEdge(graph.roads, last, next);
              last = next;
            }
            PathCursor paths = search.all(first, last);

            assertThat(paths.next()).isTrue();
            assertThat(paths.length()).isEqualTo(50_000);
            assertThat(paths.node(50_000)).isEqualTo(last);
            assertThat(paths.next()).isFalse();
          });
    }
  }

  private static IntStream candidates(RandomGraph graph) {
    return IntStream.range(NONE, graph.size);
  }

  private static Stream<List<Integer>> paths(double[][] hops, int from, int to) {
    if (from == to) {
      return Stream.of(List.of(to));
    }
    return IntStream.range(0, hops.length)
        .filter(next -> hops[from][next] == 1 && hops[next][to] < hops[from][to])
        .boxed()
        .flatMap(next -> paths(hops, next, to))
        .map(rest -> Stream.concat(Stream.of(from), rest.stream()).toList());
  }

  private static void onRandomGraphs(BiConsumer<RandomGraph, ReadTx> check) {
    for (int seed = 0; seed < GRAPHS; seed++) {
      try (var graph = new RandomGraph(seed * 7919L)) {
        graph.db.read(
            tx -> {
              check.accept(graph, tx);
              return null;
            });
      }
    }
  }
}
