package org.kithdb.internal.server.net;

import io.netty.channel.ChannelHandlerContext;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.MemoryBudget;

/**
 * Bounds the size of one connection's requests, and the time that each takes to arrive. For one
 * event loop.
 */
public final class RequestLimiter {
  private final Limits limits;
  private final MemoryBudget budget;

  /** Of the requests that are arriving or waiting to start, in order. */
  private final Queue<MemoryReservation> reservations = new ArrayDeque<>();

  private final StallTimer unfinished;
  private @Nullable MemoryReservation arriving;
  private int mostBytes;
  private boolean expecting = true;

  /** {@code strangerBytes} is enough for a login, and all that a stranger is trusted with. */
  public RequestLimiter(Limits limits, MemoryBudget budget, int strangerBytes) {
    this.limits = limits;
    this.budget = budget;
    unfinished = new StallTimer(limits.stallTime());
    mostBytes = strangerBytes;
  }

  /** Allows requests of full size from now on. */
  public void trust() {
    mostBytes = limits.requestBytes();
  }

  /** Lets the arriving request have this many bytes in all, or throws and leaves it none. */
  public void admit(long bytes) {
    expecting = true;
    if (arriving == null) {
      arriving = new MemoryReservation(budget);
      reservations.add(arriving);
    }
    if (bytes > mostBytes) {
      arriving.set(0);
      throw Failures.requestTooLarge(mostBytes);
    }
    arriving.set(bytes);
  }

  /** Ends the arriving request. */
  public void completed() {
    unfinished.stop();
    arriving = null;
    expecting = false;
  }

  /** Hands over what the oldest request that has not started holds of the budget. */
  public MemoryReservation takeReservation() {
    return reservations.remove();
  }

  /** Times an unfinished request. The client is not to blame while its socket is not read. */
  public void time(ChannelHandlerContext context, boolean hasUnreadBytes) {
    if ((expecting || hasUnreadBytes) && context.channel().config().isAutoRead()) {
      unfinished.start(context);
    }
  }

  /** Gives back what no request has taken. */
  public void close() {
    completed();
    reservations.forEach(reservation -> reservation.set(0));
  }
}
