package org.kithdb.internal.server.net;

import io.netty.channel.ChannelHandlerContext;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hangs up on a client that takes too long over one thing. For one event loop. */
public final class StallTimer {
  private final Duration limit;
  private @Nullable Future<?> timeout;

  /** Creates it stopped. */
  public StallTimer(Duration limit) {
    this.limit = limit;
  }

  /** Starts it, unless it is running. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
  public void start(ChannelHandlerContext context) {
    if (timeout == null) {
      timeout =
          context
              .executor()
              .schedule(() -> context.channel().close(), limit.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  /** Stops it, if it is running. */
  public void stop() {
    if (timeout != null) {
      timeout.cancel(false);
      timeout = null;
    }
  }
}
