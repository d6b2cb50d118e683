package org.kithdb.acid.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.Node;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.error.ConflictException;
import org.kithdb.error.ConstraintException;
import org.kithdb.schema.Nodes;

/** Open writers that one thread interleaves, so that each call parks the other. */
class OverlapTest extends OnADatabase {
  @Test
  void writersOfDifferentDataBothCommitInEitherOrder() {
    try (OpenWriteTx first = db.beginWrite();
        OpenWriteTx second = db.beginWrite()) {
      first.addNode(items, 2);
      second.addNode(items, 3);
      first.addNode(items, 4);
      second.commit();

      assertThat(db.<List<Long>>read(this::ids)).containsExactly(1L, 3L);
      first.commit();
    }

    assertHolds(1L, 2L, 3L, 4L);
  }

  @Test
  void idsThatWereGivenOutSurviveOthersNewNodesAndARestart() {
    var ids = new HashMap<String, Object>();
    db.update(tx -> tx.query("CREATE (:N {name: 'old'})-[:R]->(:N)"));
    db.update(tx -> tx.query("MATCH (n:N {name: 'old'}) DETACH DELETE n"));
    String create = "CREATE (a:N {name: $name})-[r:R]->(b:N) RETURN [id(a), id(r), id(b)]";
    try (OpenWriteTx first = db.beginWrite();
        OpenWriteTx abandoned = db.beginWrite();
        OpenWriteTx last = db.beginWrite()) {
      ids.put("first", only(first, create, Map.of("name", "first")));
      only(abandoned, create, Map.of("name", "abandoned"));
      ids.put("last", only(last, create, Map.of("name", "last")));
      ids.put("between", db.write(tx -> only(tx, create, Map.of("name", "between"))));
      last.commit();
      first.commit();
    }
    ids.put("after", db.write(tx -> only(tx, create, Map.of("name", "after"))));
    Path copy = folder.resolve("copy");
    db.backup(copy);

    String find = "MATCH (a:N {name: $name})-[r:R]->(b) RETURN [id(a), id(r), id(b)]";
    try (var restored = Database.open(copy)) {
      for (Database graph : List.of(db, restored)) {
        assertThat(graph.check().faults()).isEmpty();
        ids.forEach(
            (name, given) ->
                assertThat(graph.<Object>read(tx -> only(tx, find, Map.of("name", name))))
                    .isEqualTo(given));
      }
    }
  }

  @Test
  void randomValuesAndTimesThatWereGivenOutAreTheOnesStored() {
    Object given;
    try (OpenWriteTx tx = db.beginWrite()) {
      given =
          only(
              tx,
              "CREATE (n:N {u: randomUUID(), r: rand(), t: datetime()}) RETURN properties(n)",
              Map.of());
      db.update(other -> other.addNode(items, 2));
      tx.commit();
    }

    assertThat(db.<Object>read(tx -> only(tx, "MATCH (n:N) RETURN properties(n)", Map.of())))
        .isEqualTo(given);
  }

  @Test
  void changesWhoseCallerLearnedNothingFollowOthersWithoutAConflict() {
    db.update(tx -> tx.query("CREATE (:Counter {n: 0})"));
    String increment = "MATCH (c:Counter) SET c.n = c.n + 1";
    try (OpenWriteTx tx = db.beginWrite()) {
      tx.query(increment);
      db.update(other -> other.query(increment));
      tx.commit();
    }

    assertThat(db.<Object>read(tx -> only(tx, "MATCH (c:Counter) RETURN c.n", Map.of())))
        .isEqualTo(2L);
  }

  @Test
  void loserIsRolledBackAndEveryLaterCallSaysWhy() {
    try (OpenWriteTx tx = db.beginWrite()) {
      tx.addNode(items, 10L + tx.count(items));
      db.update(other -> other.addNode(items, 2));

      assertThatThrownBy(() -> tx.addNode(items, 3)).isInstanceOf(ConflictException.class);
      assertThatThrownBy(tx::commit).isInstanceOf(ConflictException.class);
    }

    assertHolds(1L, 2L);
  }

  @Test
  void keyThatAnotherTookMeanwhileIsAConflict() {
    try (OpenWriteTx tx = db.beginWrite()) {
      tx.addNode(items, 2);
      db.update(other -> other.addNode(items, 2));

      assertThatThrownBy(tx::commit).isInstanceOf(ConflictException.class);
    }

    assertHolds(1L, 2L);
  }

  @Test
  void refusalThatWasCaughtMustComeAgain() {
    try (OpenWriteTx tx = db.beginWrite()) {
      assertThatThrownBy(() -> tx.addNode(items, 1)).isInstanceOf(ConstraintException.class);
      tx.addNode(items, 2);
      db.update(other -> other.addNode(items, 3));
      tx.addNode(items, 4);
      db.update(other -> other.deleteNode(items, other.find(items, 1)));

      assertThatThrownBy(tx::commit).isInstanceOf(ConflictException.class);
    }
  }

  @Test
  void writerThatOnlyReadCommitsWhateverFollowed() {
    try (OpenWriteTx tx = db.beginWrite()) {
      assertThat(tx.count(items)).isEqualTo(1);
      db.update(other -> other.addNode(items, 2));

      tx.commit();
    }
  }

  @Test
  void argumentsThatTheCallerFillsAgainAreReplayedAsTheyWere() {
    var numbers = new ArrayList<Long>();
    var properties = new HashMap<String, Object>(Map.of("numbers", numbers));
    try (OpenWriteTx tx = db.beginWrite()) {
      numbers.add(1L);
      tx.createNode("N", properties);
      numbers.set(0, 2L);
      tx.query("CREATE (:N {numbers: $numbers})", properties);
      numbers.clear();
      db.update(other -> other.addNode(items, 2));
      tx.commit();
    }

    assertThat(db.<Object>read(tx -> only(tx, "MATCH (n:N) RETURN collect(n.numbers)", Map.of())))
        .isEqualTo(List.of(List.of(1L), List.of(2L)));
  }

  @Test
  void nodesOfNewLabelsStreamsAndCursorsOutliveBeingParked() {
    try (OpenWriteTx tx = db.beginWrite()) {
      Node paris = tx.createNode("City", Map.of("name", "Paris"));
      tx.createEdge(paris, "RAIL", tx.createNode("City", Map.of("name", "Lyon")));
      int one = tx.find(items, 1);
      tx.addEdge(links, one, one);
      tx.addEdge(links, one, tx.addNode(items, 2));
      EdgeCursor cursor = tx.cursor(links.out());
      cursor.seek(one);
      cursor.next();
      Iterator<Node> cities = tx.nodes("City").iterator();
      cities.next();

      db.update(other -> other.createNode("River", Map.of("length", 777)));

      assertThat(cursor.next()).isTrue();
      assertThat(cursor.neighbour()).isEqualTo(tx.find(items, 2));
      Node lyon = cities.next();
      assertThat(paris.neighbours(Direction.OUT)).containsExactly(lyon);
      tx.setProperty(lyon, "size", 2L);
      tx.commit();
      assertThat(db.<Object>read(it -> it.node(lyon.id()).orElseThrow().properties()))
          .isEqualTo(Map.of("name", "Lyon", "size", 2L));
    }
  }

  @Test
  void propertiesThatComeInAnotherOrderAreTheSameAnswer() {
    db.update(tx -> tx.query("CREATE (:N)"));
    try (OpenWriteTx tx = db.beginWrite()) {
      tx.query("CREATE (n:N {x: 1, y: 2}) RETURN n");
      db.update(other -> other.query("CREATE (:N {y: 1})"));
      tx.commit();
    }

    assertThat(db.<Object>read(tx -> only(tx, "MATCH (n:N) RETURN sum(n.y)", Map.of())))
        .isEqualTo(3L);
  }

  @Test
  void idsOfManyNodesCanBeReadWhileParkedAndTheirRowsAfterTheCommit() {
    db.update(tx -> tx.query("UNWIND range(1, 300000) AS i CREATE (:N {kind: 1})"));
    try (OpenWriteTx tx = db.beginWrite()) {
      Node added = tx.createNode("N", Map.of());
      List<Node> all = tx.findNodes("N", "kind", 1L);
      db.checkpoint();

      assertThat(new HashSet<>(all).size()).isEqualTo(300_000);
      tx.commit();
      assertThat(added.row()).isEqualTo(300_000);
      assertThat(added.table().name()).isEqualTo("N");
    }
  }

  @Test
  void schemaThatWasShownMustNotHaveChanged() {
    try (OpenWriteTx tx = db.beginWrite()) {
      assertThat(tx.schema().findTable("Other")).isEmpty();
      tx.addNode(items, 2);
      db.declare(Nodes.of("Other"));

      assertThatThrownBy(tx::commit).isInstanceOf(ConflictException.class);
    }
  }

  @Test
  void slowWriterWinsAgainstAStreamOfQuickOnes() throws InterruptedException {
    db.update(tx -> tx.query("CREATE (:Counter {n: 0})"));
    var done = new AtomicBoolean();
    CompletableFuture<Void> quick =
        inAnotherThread(
            () -> {
              while (!done.get()) {
                db.update(tx -> tx.query("MATCH (c:Counter) SET c.n = abs(c.n) + 1"));
              }
            });
    int losses = 0;
    while (!done.get()) {
      try (OpenWriteTx tx = db.beginWrite()) {
        Object read = only(tx, "MATCH (c:Counter) RETURN c.n", Map.of());
        Thread.sleep(100);
        tx.query("MATCH (c:Counter) SET c.seen = c.n = $read", Map.of("read", read));
        tx.commit();
        done.set(true);
      } catch (ConflictException lost) {
        done.set(++losses > 4);
      }
    }
    quick.join();

    assertThat(losses).isLessThanOrEqualTo(4);
    assertThat(db.<Object>read(tx -> only(tx, "MATCH (c:Counter) RETURN c.seen", Map.of())))
        .isEqualTo(true);
  }

  @Test
  void parkedWriterIsToldOfAClose() {
    OpenWriteTx tx = db.beginWrite();
    tx.addNode(items, 2);
    db.update(other -> other.addNode(items, 3));
    db.close();

    assertRefused("closed", tx::commit);
  }

  private static Object only(ReadTx tx, String statement, Map<String, ?> parameters) {
    List<List<Object>> rows = tx.query(statement, parameters).rows();
    assertThat(rows).hasSize(1);
    return rows.getFirst().getFirst();
  }
}
