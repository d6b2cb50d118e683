package org.kithdb.internal.cli.server;

import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/** SIGTERM or Ctrl-C. */
final class StopSignal {
  private StopSignal() {}

  /** Not a shutdown hook: other hooks would run beside it, and the status would be a failure. */
  static CompletableFuture<Boolean> await() {
    var stop = new CompletableFuture<Boolean>();
    Signals.register("TERM", () -> stop.complete(true));
    Signals.register("INT", () -> stop.complete(true));
    return stop;
  }
}
