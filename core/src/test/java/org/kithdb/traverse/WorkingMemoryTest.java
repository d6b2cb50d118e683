package org.kithdb.traverse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;

/** Each test borrows in many transactions, so that memory which was left dirty would show. */
class WorkingMemoryTest {
  private final Random random = new Random(1);
  private final Database db = Database.inMemory();
  private NodeTable items;

  @BeforeEach
  void declare() {
    db.update(tx -> tx.declare(Nodes.of("Item")));
    items = db.schema().table("Item");
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void rowSetKeepsDistinctRowsInOrderAsItsTableGrows() {
    for (int round = 0; round < 1200; round++) {
      db.update(
          tx -> {
            int rows = tx.addNode(items) + 1;
            RowSet set = RowSet.borrow(tx, items);
            var model = new LinkedHashSet<Integer>();
            random
                .ints(20, 0, rows)
                .forEach(row -> assertThat(set.add(row)).isEqualTo(model.add(row)));

            assertThat(IntStream.range(0, set.size()).mapToObj(set::row).toList())
                .isEqualTo(List.copyOf(model));
            assertThat(IntStream.range(ReadTx.NONE, rows).filter(set::contains).boxed().toList())
                .isEqualTo(model.stream().sorted().toList());
          });
    }
  }

  @Test
  void tallyListsEachCountedRowOnceAsItsTableGrows() {
    for (int round = 0; round < 100; round++) {
      db.update(
          tx -> {
            int rows = tx.addNode(items) + 1;
            Tally tally = Tally.borrow(tx, items);
            var model = new LinkedHashMap<Integer, Integer>();
            for (int row : random.ints(60, 0, rows).toArray()) {
              int amount = random.nextInt(-1, 3);
              if (amount < 0) {
                tally.zero(row);
                model.replace(row, 0);
              } else {
                tally.add(row, amount);
                model.merge(row, amount, Integer::sum);
              }
            }

            assertThat(IntStream.range(0, tally.size()).mapToObj(tally::row).toList())
                .isEqualTo(List.copyOf(model.keySet()));
            assertThat(IntStream.range(0, rows))
                .allMatch(row -> tally.count(row) == model.getOrDefault(row, 0));
          });
    }
  }

  @Test
  void marksDoNotComeBackWhenTheirStampDoes() {
    try (var graph = new RandomGraph(0)) {
      graph.db.update(tx -> tx.addEdge(graph.roads, 0, 0));
      for (int round = 0; round < 600; round++) {
        boolean first = round == 0;
        boolean marked =
            graph.db.read(
                tx -> {
                  StampedRowSet marks = StampedRowSet.borrow(tx, graph.size);
                  if (first) {
                    marks.addNeighbours(tx.cursor(graph.roads.out()), 0);
                  }
                  return marks.contains(0);
                });
        assertThat(marked).isEqualTo(first);
      }
    }
  }

  private record Offer(long score, long tie, int row, int detail) {}

  @Test
  void topKKeepsWhatAFullSortPutsFirst() {
    Comparator<Offer> order =
        Comparator.comparingLong(Offer::score)
            .reversed()
            .thenComparingLong(Offer::tie)
            .thenComparingInt(o -> -o.row());
    for (int round = 0; round < 200; round++) {
      int limit = random.nextInt(1, 25);
      List<Offer> offers =
          IntStream.range(0, random.nextInt(60))
              .mapToObj(
                  _ ->
                      new Offer(
                          random.nextInt(-3, 3),
                          random.nextInt(3),
                          random.nextInt(4),
                          random.nextInt()))
              .toList();

      List<Offer> kept =
          db.read(
              tx -> {
                TopK top = TopK.borrow(tx, limit, (a, b) -> Integer.compare(b, a));
                for (Offer offer : offers) {
                  if (top.admits(offer.score())) {
                    top.offer(offer.score(), offer.tie(), offer.row(), offer.detail());
                  }
                }
                return IntStream.range(0, top.size())
                    .mapToObj(i -> new Offer(top.score(i), top.tie(i), top.row(i), top.detail(i)))
                    .toList();
              });

      assertThat(kept).isEqualTo(offers.stream().sorted(order).limit(limit).toList());
    }
  }

  @Test
  void aFullTopKAdmitsNothingBelowItsLastScore() {
    db.update(
        tx -> {
          TopK top = TopK.borrow(tx, 2);
          top.offer(9, 0, 0);
          assertThat(top.admits(Long.MIN_VALUE)).isTrue();
          top.offer(5, 0, 1);
          assertThat(top.admits(5)).isTrue();
          assertThat(top.admits(4)).isFalse();
        });
  }

  @Test
  void topKRefusesALimitOutOfRange() {
    for (int limit : new int[] {0, TopK.MAX_ROWS + 1}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> db.read(tx -> TopK.borrow(tx, limit)))
          .withMessageContaining("from 1 to 1000");
    }
  }
}
