package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.acid.crash.ChildJvm;
import org.kithdb.internal.disk.LocalDisk;

/** On a real folder, because an interrupt closes an ordinary file channel for every thread. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptTest {
  @TempDir Path folder;

  @Test
  void everyOperationFinishesForAnInterruptedCallerAndKeepsTheInterrupt() {
    Database database = interrupted(() -> Database.open(folder.resolve("db")));
    whileInterrupted(() -> Script.advance(database, 4));
    whileInterrupted(database::checkpoint);
    interrupted(() -> database.writeAsync(InterruptTest::nextCommit).join());
    interrupted(() -> database.write(Duration.ofMinutes(1), InterruptTest::nextCommit));
    whileInterrupted(
        () -> {
          try (OpenWriteTx tx = database.beginWrite()) {
            Script.nextCommit(tx);
            tx.commit();
          }
        });
    whileInterrupted(() -> database.beginWrite().rollback());
    whileInterrupted(() -> database.beginRead().close());
    whileInterrupted(() -> Script.advance(database, Script.COMMITS));
    int[] found = database.read(InterruptTest::findByIndex);
    assertThat(interrupted(() -> database.read(InterruptTest::findByIndex))).isEqualTo(found);
    assertThat(interrupted(database::footprint).diskBytes()).isPositive();
    whileInterrupted(() -> database.backup(folder.resolve("backup")));
    whileInterrupted(database::close);

    for (String name : List.of("db", "backup")) {
      try (Database reopened = interrupted(() -> Database.open(folder.resolve(name)))) {
        whileInterrupted(() -> Script.assertPrefix(reopened, Script.COMMITS, Script.COMMITS));
      }
    }
  }

  @Test
  void interruptsInTheMiddleOfOperationsFailNone() throws Exception {
    var script =
        new FutureTask<Void>(
            () -> {
              try (var run = new ScriptedRun(new LocalDisk(folder), () -> fail("An error"))) {
                run.play();
              }
            },
            null);
    Thread caller = Thread.ofPlatform().start(script);
    while (!caller.join(Duration.ofNanos(100_000))) {
      caller.interrupt();
    }
    script.get();

    try (Database reopened = Database.open(folder)) {
      Script.assertPrefix(reopened, Script.COMMITS, Script.COMMITS);
    }
  }

  /** Prints how many rows an interrupted thread finds by the first text index of its JVM. */
  static final class FirstLookup {
    private FirstLookup() {}

    static void main() {
      try (Database database = Database.inMemory()) {
        Script.advance(database, Script.COMMITS);
        System.out.println(interrupted(() -> database.read(InterruptTest::findByIndex)).length);
      }
    }
  }

  @Test
  void interruptedCallerCanBeTheFirstToUseAStringEqualityIndex() throws IOException {
    Process child = ChildJvm.start(FirstLookup.class);
    try (BufferedReader output = child.inputReader()) {
      assertThat(output.readLine()).isEqualTo("10");
    } finally {
      child.destroyForcibly();
    }
  }

  private static long nextCommit(WriteTx tx) {
    Script.nextCommit(tx);
    return tx.commitNumber();
  }

  private static int[] findByIndex(ReadTx tx) {
    return tx.findAll(tx.schema().table("User").property("town"), "town 0");
  }

  private static void whileInterrupted(Runnable operation) {
    interrupted(
        () -> {
          operation.run();
          return true;
        });
  }

  private static <T> T interrupted(Supplier<T> operation) {
    Thread.currentThread().interrupt();
    T result = operation.get();
    assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
    return result;
  }
}
