package org.kithdb.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.error.LimitException;
import org.kithdb.query.QueryException;
import org.kithdb.query.QuerySummary;

@Timeout(60)
class StreamingTest {
  private static final QueryOptions SMALL = QueryOptions.defaults().withMemoryLimit(1 << 20);

  @AutoClose private final Database db = Database.inMemory();

  @Test
  void resultMayExceedTheStatementsMemory() {
    Statement many = prepare("UNWIND range(1, 100000) AS i RETURN i, {text: 'row ' + i} AS map");
    assertThatThrownBy(() -> db.read(tx -> many.run(tx, Map.of(), SMALL)))
        .isInstanceOf(LimitException.class);
    var next = new AtomicLong(1);
    QuerySummary summary =
        db.read(
            tx ->
                many.stream(
                    tx,
                    Map.of(),
                    SMALL,
                    row -> Objects.equals(row.get("i"), next.getAndIncrement())));
    assertThat(next).hasValue(100_001);
    assertThat(summary.columns()).containsExactly("i", "map");
  }

  @Test
  void rowsComeBeforeALaterFailure() {
    List<Object> seen = new ArrayList<>();
    Statement failing = prepare("UNWIND [2, 1, 0] AS i RETURN 2 / i AS half");
    assertThatThrownBy(
            () -> db.read(tx -> failing.forEachRow(tx, Map.of(), row -> seen.add(row.get("half")))))
        .isInstanceOf(QueryException.class);
    assertThat(seen).containsExactly(1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b",
        "UNWIND [3, 2, 1] AS b RETURN b ORDER BY b",
        "RETURN 1 AS b UNION ALL RETURN 2 AS b"
      })
  void readEndsWhenItsReceiverHasEnough(String text) {
    assertThat(firstRowOnly(text).columns()).containsExactly("b");
  }

  @Test
  void writeAndProfileRunToTheirEndsRegardless() {
    assertThat(firstRowOnly("UNWIND [1, 2, 3] AS i CREATE () RETURN i").changes().nodesCreated())
        .isEqualTo(3);
    assertThat(firstRowOnly("PROFILE UNWIND [1, 2, 3] AS i RETURN i").plan().getLast().rows())
        .isEqualTo(3);
  }

  @Test
  void actionMayWriteAndDoesNotMeetWhatItWrote() {
    db.update(tx -> tx.query("UNWIND range(1, 3000) AS i CREATE (:N {i: i})"));
    List<Object> seen = new ArrayList<>();
    db.update(
        tx ->
            prepare("MATCH (n:N) RETURN n.i AS i")
                .forEachRow(
                    tx,
                    Map.of(),
                    row -> {
                      if (seen.isEmpty()) {
                        tx.query("MATCH (n:N) SET n.i = 0 CREATE (:N {i: 0})");
                      }
                      seen.add(row.get("i"));
                    }));
    assertThat(seen).hasSize(3000).doesNotContain(0L);
  }

  @Test
  void listingOfTheSchemaStreamsToo() {
    db.update(tx -> tx.query("CREATE INDEX named FOR (n:N) ON (n.i)"));
    List<Object> names = new ArrayList<>();
    db.read(
        tx -> prepare("SHOW INDEXES").forEachRow(tx, Map.of(), row -> names.add(row.get("name"))));
    assertThat(names).contains("named");
  }

  private QuerySummary firstRowOnly(String text) {
    List<Object> seen = new ArrayList<>();
    QuerySummary summary =
        db.write(tx -> prepare(text).stream(tx, Map.of(), SMALL, row -> !seen.add(row.values())));
    assertThat(seen).containsExactly(List.of(1L));
    return summary;
  }

  private static Statement prepare(String text) {
    return Cypher.standard().prepare(text);
  }
}
