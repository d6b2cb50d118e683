package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what a server does in its own time. */
public final class Eventually {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Eventually() {}

  public static void holds(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as("waiting until " + what)
          .isLessThan(PATIENCE);
      LockSupport.parkNanos(1_000_000);
    }
  }

  public static void holdsNothing(Served served) {
    var service = served.service();
    holds("no call is in flight", () -> service.dispatcher().inFlight() == 0);
    holds("no transaction is open", () -> service.dispatcher().openTransactions() == 0);
    holds("no result streams", () -> service.dispatcher().streams() == 0);
    holds("the budget is whole", () -> service.budget().used() == 0);
  }
}
