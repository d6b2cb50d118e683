package org.kithdb.acid.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * For a longer run, set {@code -Dacid.seeds=200}, and perhaps {@code acid.transactions}. To repeat
 * one seed, set {@code acid.seed} to it, and {@code acid.history} to the number of steps that its
 * failure is to show.
 */
class NaiveGraphTest {
  private static final int FIRST = Integer.getInteger("acid.seed", 1);
  private static final int SEEDS = Integer.getInteger("acid.seeds", 2);
  private static final int TRANSACTIONS = Integer.getInteger("acid.transactions", 150);

  @Test
  void databaseAgreesWithANaiveGraph(@TempDir Path root) throws IOException {
    var coverage = new Coverage();
    for (int seed = FIRST; seed < FIRST + SEEDS; seed++) {
      Path folder = root.resolve("seed" + seed);
      try (var simulation = new Simulation(folder, seed, coverage)) {
        try {
          simulation.run(TRANSACTIONS);
        } catch (RuntimeException | AssertionError e) {
          throw new AssertionError(
              "Seed %d failed after:%n%s".formatted(seed, simulation.history()), e);
        }
      }
      PathUtils.deleteDirectory(folder);
    }
    assertThat(coverage.reached).containsExactly(Coverage.State.values());
  }
}
