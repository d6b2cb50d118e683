package org.kithdb.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.algorithm.CheapestPairs.Link;
import org.kithdb.algorithm.CheapestPairs.Row;
import org.kithdb.error.KithException;

class CheapestPairsTest {
  private static final int NODES = 14;

  private final Database db = Database.inMemory();
  private final List<Long> ids = new ArrayList<>();

  @BeforeEach
  void addNodes() {
    db.update(
        tx -> {
          for (int i = 0; i < NODES; i++) {
            ids.add(tx.createNode(i % 3 == 0 ? "Port" : "City", Map.of()).id());
          }
        });
    ids.sort(null);
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void findsEveryTieThatFloydAndWarshallFind() {
    var random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      List<Link> links =
          Stream.generate(() -> new Link(any(random), any(random), random.nextInt(1, 4)))
              .limit(random.nextInt(30))
              .toList();
      List<Long> from = Stream.generate(() -> any(random)).limit(random.nextInt(4)).toList();
      List<Long> to = Stream.generate(() -> any(random)).limit(random.nextInt(4)).toList();

      assertThat(db.read(CheapestPairs.between(from, to).links(links)::run))
          .as("round %s", round)
          .isEqualTo(closest(from, to, links));
    }
  }

  @Test
  void storedEdgesCostOneEitherWayAndAreFollowedBesideLinksOnlyIfNamed() {
    connect(0, "ROAD", 1);
    connect(2, "ROAD", 1);
    connect(0, "FERRY", 2);
    var search = CheapestPairs.between(List.of(ids.get(0)), List.of(ids.get(2)));
    List<Link> shortcut = List.of(new Link(ids.get(1), ids.get(0), 0.25));

    assertThat(distances(search)).containsExactly(1.0);
    assertThat(distances(search.along("ROAD"))).containsExactly(2.0);
    assertThat(distances(search.along("ROAD").links(shortcut))).containsExactly(1.25);
    assertThat(distances(search.links(shortcut))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, 0, Double.NaN, Double.POSITIVE_INFINITY})
  void aWeightThatIsNoCostIsRefused(double weight) {
    var search =
        CheapestPairs.between(ids, ids).links(List.of(new Link(ids.get(0), ids.get(1), weight)));

    assertThatThrownBy(() -> distances(search))
        .isInstanceOf(KithException.class)
        .hasMessageContaining("weighs " + weight);
  }

  @Test
  void anIdOfNoNodeIsRefused() {
    for (long id : List.of(-1L, Long.MAX_VALUE, connect(0, "ROAD", 1))) {
      assertThatThrownBy(() -> distances(CheapestPairs.between(ids, List.of(id))))
          .hasMessage("No node has the nodeId %s.", id);
    }
  }

  private long connect(int from, String type, int to) {
    return db.write(
        tx ->
            tx.createEdge(
                    tx.node(ids.get(from)).orElseThrow(),
                    type,
                    tx.node(ids.get(to)).orElseThrow(),
                    Map.of())
                .id());
  }

  private List<Double> distances(CheapestPairs search) {
    return db.read(search::run).stream().map(Row::distance).toList();
  }

  private long any(Random random) {
    return ids.get(random.nextInt(NODES));
  }

  private List<Row> closest(List<Long> from, List<Long> to, List<Link> links) {
    double[][] costs = new double[NODES][NODES];
    for (int i = 0; i < NODES; i++) {
      Arrays.fill(costs[i], Double.POSITIVE_INFINITY);
      costs[i][i] = 0;
    }
    for (Link link : links) {
      int a = ids.indexOf(link.fromNodeId());
      int b = ids.indexOf(link.toNodeId());
      costs[a][b] = Math.min(costs[a][b], link.weight());
      costs[b][a] = costs[a][b];
    }
    for (int via = 0; via < NODES; via++) {
      for (double[] row : costs) {
        for (int b = 0; b < NODES; b++) {
          row[b] = Math.min(row[b], row[via] + costs[via][b]);
        }
      }
    }
    List<Row> all = new ArrayList<>();
    for (long a : new TreeSet<>(from)) {
      new TreeSet<>(to).forEach(b -> all.add(new Row(a, b, costs[ids.indexOf(a)][ids.indexOf(b)])));
    }
    double least =
        all.stream().mapToDouble(Row::distance).filter(Double::isFinite).min().orElse(-1);
    return all.stream().filter(row -> row.distance() == least).toList();
  }
}
