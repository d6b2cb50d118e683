package org.kithdb.internal.snb.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;
import org.kithdb.traverse.Tally;

class KeySlicesTest {
  /** From keys that nearly all tie to keys that span every long. */
  @ParameterizedTest
  @ValueSource(longs = {2, 200, 1_000_000, Long.MAX_VALUE})
  void threadsCountEachEntryOfARangeOnce(long spread) {
    var random = new Random(spread);
    long[] times = random.longs(3000, -spread, spread).toArray();
    try (Database db = Database.inMemory()) {
      Pattern event = Pattern.node("event", "Event").edge("event", "CAUSES", "event");
      db.update(
          tx ->
              tx.declare(
                  Nodes.of("Event").property("time", Type.LONG),
                  Edges.of("Event", "CAUSES", "Event"),
                  DerivedList.of("events", event, "event").orderBy("event.time")));
      NodeTable events = db.schema().table("Event");
      db.update(
          tx -> {
            for (long time : times) {
              int row = tx.addNode(events);
              tx.setLong(events.property("time"), row, time);
              tx.addEdge(tx.schema().relation("Event", "CAUSES", "Event"), row, row);
            }
          });
      for (int round = 0; round < 30; round++) {
        long from = round == 0 ? Long.MIN_VALUE : times[random.nextInt(times.length)];
        long to = round == 0 ? Long.MAX_VALUE : times[random.nextInt(times.length)];

        int[] visits = db.read(tx -> visits(tx, events, from, to));

        assertThat(visits)
            .isEqualTo(LongStream.of(times).mapToInt(t -> t >= from && t < to ? 1 : 0).toArray());
      }
    }
  }

  private static int[] visits(ReadTx tx, NodeTable events, long from, long to) {
    KeySlices slices = KeySlices.of(tx, tx.schema().list("events"), from, to);
    Tally visits =
        Tally.scan(
            tx,
            events,
            slices.count(),
            (view, own) ->
                slices.worker(
                    view,
                    (run, length) -> {
                      for (int i = 0; i < length; i++) {
                        own.add(run.neighbour(i), 1);
                      }
                    }));
    return IntStream.range(0, tx.rowLimit(events)).map(visits::count).toArray();
  }
}
