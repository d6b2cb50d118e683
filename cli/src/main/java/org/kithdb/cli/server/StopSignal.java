package org.kithdb.cli.server;

import java.util.concurrent.CompletableFuture;

/** Turns SIGTERM and Ctrl-C into a request to stop, and holds the process until that is done. */
final class StopSignal {
  private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Thread hook = new Thread(this::stop, "kith-stop");

  StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Waits for the signal. */
  void await() {
    requested.join();
  }

  /** Lets a signalled process end with this status. */
  void finish(int exitStatus) {
    status.complete(exitStatus);
    if (!requested.isDone()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }

  private void stop() {
    requested.complete(true);
    // Left to itself, the JVM would report the signal as a failure.
    Runtime.getRuntime().halt(status.join());
  }
}
