package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.LimitException;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitTest {
  private static final int LIMIT = 16 << 20;
  private static final int NOTES_IN_LIMIT = LIMIT / Notes.NOTE_BYTES;
  private static final Options LITTLE_MEMORY = Options.defaults().withMemoryLimit(LIMIT);
  private static final Options LITTLE_SPACE = Options.defaults().withSizeLimit(LIMIT);

  @TempDir Path folder;

  @Test
  void transactionLargerThanTheMemoryLimitFailsClearlyAndChangesNothing() {
    try (Database database = Database.open(folder, LITTLE_MEMORY)) {
      Notes.declare(database);
      Notes.add(database, 10);

      assertThatThrownBy(() -> Notes.add(database, 2 * NOTES_IN_LIMIT))
          .isInstanceOf(LimitException.class)
          .hasMessageContainingAll("memory limit of 16 MiB", "Split it");

      Notes.assertHolds(database, 10);
      Notes.add(database, 10);
    }
    try (Database reopened = Database.open(folder, LITTLE_MEMORY)) {
      Notes.assertHolds(reopened, 20);
    }
  }

  @Test
  void smallTransactionsBuildAGraphSeveralTimesTheMemoryLimit() {
    int count = 0;
    try (Database database = Database.open(folder, LITTLE_MEMORY)) {
      Notes.declare(database);
      for (; count < 4 * NOTES_IN_LIMIT; count += 20) {
        Notes.add(database, 20);
        assertThat(database.footprint().memoryBytes()).isLessThanOrEqualTo(LIMIT);
      }
      Notes.assertHolds(database, count);
    }
    try (Database reopened = Database.open(folder, LITTLE_MEMORY)) {
      Notes.assertHolds(reopened, count);
      assertThat(reopened.footprint().graphBytes()).isGreaterThan(4L * LIMIT);
      assertThat(reopened.footprint().memoryBytes()).isLessThanOrEqualTo(LIMIT);
    }
  }

  @Test
  void sizeLimitRefusesGrowthUntilItIsRaised() {
    int half = NOTES_IN_LIMIT / 2;
    try (Database database = Database.open(folder, LITTLE_SPACE)) {
      Notes.declare(database);
      Notes.add(database, half);

      assertThatThrownBy(() -> Notes.add(database, half))
          .isInstanceOf(LimitException.class)
          .hasMessageContainingAll("size limit of 16 MiB", "higher limit");

      Notes.assertHolds(database, half);
      Notes.add(database, 1);
    }
    try (Database raised = Database.open(folder)) {
      Notes.add(raised, half);
    }
    assertThatThrownBy(() -> Database.open(folder, LITTLE_SPACE))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("size limit of 16 MiB");
    try (Database raised = Database.open(folder)) {
      Notes.assertHolds(raised, 2 * half + 1);
    }
  }
}
