package org.kithdb.acid.isolation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.acid.cluster.Trio;
import org.kithdb.acid.cluster.Trio.Fault;
import org.kithdb.internal.cluster.Detachment;

/**
 * A cluster under load, through rounds of faults. The first rounds bring each kind on the leader.
 */
@EnabledOnOs(OS.LINUX)
class ClusterFaultTest {
  private static final int ROUNDS = Integer.getInteger("cluster.rounds", Fault.values().length);
  private static final long SEED = Long.getLong("cluster.seed", 1);
  private static final int COMMITS_AS_PROGRESS = 10;

  @TempDir Path folder;

  @Test
  void noAcknowledgedCommitIsLostAndTheHistoryIsSerial() throws IOException {
    var random = new SplittableRandom(SEED);
    Fault[] kinds = Fault.values();
    endure(
        IntStream.range(0, ROUNDS)
            .mapToObj(round -> kinds[round < kinds.length ? round : random.nextInt(kinds.length)])
            .toList(),
        false);
  }

  @Test
  void theTestFailsIfCommitsAreAcknowledgedEarly() {
    assertThatThrownBy(() -> endure(List.of(Fault.KILL), true))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("no acknowledged commit is lost");
  }

  private void endure(List<Fault> faults, boolean acknowledgesEarly) throws IOException {
    var random = new SplittableRandom(SEED);

    var trio = new Trio(folder, acknowledgesEarly);
    // The members end first, or a driver might wait for a paused one.
    try (var clients = new ClusterClients(trio.boltUrls(), SEED);
        trio) {

      awaitProgress(trio, clients, "the start");
      for (int round = 0; round < faults.size(); round++) {
        Fault fault = faults.get(round);
        String name = "%s in round %d".formatted(fault, round);
        boolean isFirstOfItsKind = round < Fault.values().length;
        // Without waiting for progress, the next fault meets a cluster that is still recovering.
        boolean waits = fault.sparesAMajority() && (isFirstOfItsKind || random.nextInt(4) > 0);
        long nanos = random.nextLong(TimeUnit.SECONDS.toNanos(2));
        trio.suffer(
            fault,
            isFirstOfItsKind || random.nextBoolean(),
            random,
            () -> {
              LockSupport.parkNanos(nanos);
              if (waits) {
                awaitProgress(trio, clients, name);
              }
            });
        awaitProgress(trio, clients, "the end of " + name);
        if (waits) {
          // A member that is stuck would go unnoticed until the next fault struck another.
          awaitEach(trio, clients, "the end of " + name);
        }
        System.out.printf("%s is over, at %s commits.%n", name, clients.acknowledged);
      }
      clients.stop();
      awaitEach(trio, clients, "the last round");

      History history = clients.history();
      history.requireSerial();
      history.requireRealTimeOrder();
      List<List<Object>> graphs =
          clients.askEach(
              "MATCH (n) OPTIONAL MATCH (n)-[e]->(m) RETURN [elementId(n), labels(n), properties(n), elementId(e), elementId(m)] ORDER BY elementId(n), elementId(e)");
      assertThat(graphs).as("all members have the same graph").containsOnly(graphs.getFirst());
    }
    for (Path member : trio.folders()) {
      var _ = Detachment.run(member, Options.defaults());
      try (Database db = Database.open(member)) {
        assertThat(db.check().faults()).isEmpty();
      }
    }
  }

  private static void awaitEach(Trio trio, ClusterClients clients, String after) {
    trio.await(
        "each has been read after " + after, () -> IntStream.range(0, 3).allMatch(clients::audit));
  }

  private static void awaitProgress(Trio trio, ClusterClients clients, String after) {
    long goal = clients.acknowledged.get() + COMMITS_AS_PROGRESS;
    trio.await("commits go on after " + after, () -> clients.acknowledged.get() >= goal);
  }
}
