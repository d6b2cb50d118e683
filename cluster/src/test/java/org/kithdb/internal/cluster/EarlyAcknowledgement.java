package org.kithdb.internal.cluster;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Breaks a process's leaders on purpose, to show that a test notices. */
public final class EarlyAcknowledgement {
  private static final long DELAY_NANOS = 100_000_000;

  private EarlyAcknowledgement() {}

  /** From now on, a commit is acknowledged first and replicated a moment later. */
  public static void turnOn() {
    ExecutorService inOrder = Executors.newSingleThreadExecutor();
    Tenure.replication =
        replication -> {
          var _ =
              inOrder.submit(
                  () -> {
                    Pause.nanos(DELAY_NANOS);
                    replication.run();
                  });
        };
  }
}
