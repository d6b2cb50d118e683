package org.kithdb.acid.crash;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/** {@code kill -9} under overlapping writers, in-process and over Bolt at once. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OverlapKillTest {
  private static final int KILLS = Integer.getInteger("acid.serverKills", 2);
  private static final int CLIENTS = 4;
  private static final long NUMBERS_PER_RUN = 1_000_000;

  @TempDir Path folder;
  private final Random random = new Random(Long.getLong("acid.seed", 1));
  private final Map<Long, Long> acknowledged = new ConcurrentHashMap<>();
  private final AtomicLong clientsNumbers = new AtomicLong();
  private Process victim;

  @AfterEach
  void kill() throws InterruptedException {
    victim.destroyForcibly().waitFor();
  }

  @Test
  void acknowledgedTransfersSurviveWholeAndKeepTheirIds() throws Exception {
    for (int run = 0; run < KILLS; run++) {
      transferUntilKilled(run, true);

      try (var db = Database.open(folder)) {
        Bank.audit(db, acknowledged);
      }
    }
  }

  @Test
  void auditFailsWithoutValidation() throws Exception {
    transferUntilKilled(0, false);

    try (var db = Database.open(folder)) {
      assertThatThrownBy(() -> Bank.audit(db, Map.of())).hasMessageContaining("do not explain");
    }
  }

  private void transferUntilKilled(int run, boolean validates) throws Exception {
    victim = ChildJvm.start(BankVictim.class, folder, run * NUMBERS_PER_RUN, validates);
    var overBolt = new CountDownLatch(20 + random.nextInt(20));
    var inProcess = new CountDownLatch(20 + random.nextInt(20));
    try (Driver driver = GraphDatabase.driver(victim.inputReader().readLine());
        ExecutorService threads = Executors.newCachedThreadPool()) {
      try {
        threads.execute(() -> hear(inProcess));
        for (int i = 0; i < CLIENTS; i++) {
          threads.execute(() -> transfer(driver, overBolt));
        }
        overBolt.await();
        inProcess.await();
      } finally {
        // Through the handle, which leaves its output open to be read to the end.
        victim.toHandle().destroyForcibly();
        victim.waitFor();
      }
    }
  }

  private void hear(CountDownLatch wanted) {
    victim
        .inputReader()
        .lines()
        .filter(line -> line.endsWith(" done"))
        .map(line -> line.split(" ", -1))
        .forEach(
            words -> {
              acknowledged.put(Long.valueOf(words[0]), Long.valueOf(words[1]));
              wanted.countDown();
            });
  }

  private void transfer(Driver driver, CountDownLatch wanted) {
    while (victim.isAlive()) {
      long number = clientsNumbers.decrementAndGet();
      try (Session session = driver.session();
          Transaction tx = session.beginTransaction()) {
        long receipt =
            Bank.transfer(
                (text, parameters) -> tx.run(text, parameters).single().get(0).asLong(), number);
        tx.commit();
        acknowledged.put(number, receipt);
        wanted.countDown();
      } catch (Neo4jException lostOrKilled) {
        // It was not acknowledged, so it may be there or not.
      }
    }
  }
}
