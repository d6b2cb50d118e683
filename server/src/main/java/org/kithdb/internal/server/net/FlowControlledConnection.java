package org.kithdb.internal.server.net;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.work.Caller;
import org.kithdb.internal.server.work.MemoryBudget;
import org.kithdb.internal.server.work.Service;

/**
 * Starts a connection's requests only as fast as their replies are taken. While too many are in
 * flight, or the client is not reading, the socket is not read either, so TCP holds the client
 * back.
 *
 * @param <R> a request, which holds nothing that must be released
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
public abstract class FlowControlledConnection<R> extends SimpleChannelInboundHandler<R> {
  private static final AtomicLong NUMBERS = new AtomicLong();

  private final long number = NUMBERS.incrementAndGet();
  private final Queue<R> waiting = new ArrayDeque<>();
  private final MemoryBudget budget;
  private final StallTimer unread;
  private @Nullable ChannelHandlerContext context;
  private @Nullable CompletableFuture<Void> whenWritable;
  private int inFlight;
  private boolean pumping;
  private boolean hungUp;

  /** Creates the handler of one connection. */
  protected FlowControlledConnection(Class<R> type, Service service) {
    super(type);
    budget = service.budget();
    unread = new StallTimer(service.limits().stallTime());
  }

  /** Starts a request, which must end in one {@link #reply}. On the event loop. */
  protected abstract void start(R request);

  /** How many requests may be in flight now. */
  protected abstract int mostInFlight();

  /** How many requests may wait for their turn before the socket rests. */
  protected int mostWaiting() {
    return 0;
  }

  /** Called as a request arrives, before its turn. */
  protected void arrived(R request) {}

  /** Called when the socket is read again, after the client was held back. */
  protected void readingResumed() {}

  /** This handler's context. */
  protected final ChannelHandlerContext context() {
    return requireNonNull(context);
  }

  /** This connection's client, once it has logged in. */
  protected final Caller caller(Login login, String protocol) {
    return new Caller(login, protocol, number, context().channel().remoteAddress());
  }

  /** Whether the client has gone. From any thread. */
  protected final boolean isAbandoned() {
    return !context().channel().isActive();
  }

  /**
   * Ends a request, from any thread, and gives {@code bytes} back to the budget once it is sent.
   */
  protected final void reply(Object message, long bytes) {
    onLoop(
        () -> {
          context().writeAndFlush(message).addListener(_ -> budget.giveBack(bytes));
          inFlight--;
          pump();
        });
  }

  /**
   * Sends a part of a {@link #reply}, from any thread. The future completes on the event loop, when
   * the socket has room for the next part, or has closed.
   */
  protected final CompletableFuture<Void> replyInPart(Object message, long bytes) {
    var room = new CompletableFuture<Void>();
    onLoop(
        () -> {
          context().writeAndFlush(message).addListener(_ -> budget.giveBack(bytes));
          whenWritable = room;
          if (context().channel().isWritable() || isAbandoned()) {
            resumeReply();
          }
        });
    return room;
  }

  /** Runs a task on the event loop: at once if this is it, and never if the server has stopped. */
  protected final void onLoop(Runnable task) {
    if (context().executor().inEventLoop()) {
      task.run();
    } else if (!context().executor().isShutdown()) {
      context().executor().execute(task);
    }
  }

  /** Whether a failure in the pipeline is the socket's or TLS's, so that nothing can be sent. */
  protected static boolean isBrokenLink(Throwable failure) {
    return failure instanceof IOException || failure.getCause() instanceof IOException;
  }

  /** Sends a last message, and starts no more requests. On the event loop. */
  protected final void hangUp(Object farewell) {
    if (hungUp) {
      return;
    }
    hungUp = true;
    waiting.clear();
    unread.start(context());
    context().writeAndFlush(farewell).addListener(ChannelFutureListener.CLOSE);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    context = added;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext removed) {
    unread.stop();
    waiting.clear();
    resumeReply();
  }

  @Override
  protected final void channelRead0(ChannelHandlerContext ignored, R request) {
    if (!hungUp) {
      arrived(request);
      waiting.add(request);
      pump();
    }
  }

  @Override
  public final void channelWritabilityChanged(ChannelHandlerContext changed) {
    if (!changed.channel().isWritable()) {
      unread.start(changed);
    } else if (!hungUp) {
      unread.stop();
      resumeReply();
      pump();
    }
  }

  private void resumeReply() {
    CompletableFuture<Void> room = whenWritable;
    whenWritable = null;
    if (room != null) {
      room.complete(null);
    }
  }

  private void pump() {
    if (pumping) {
      return;
    }
    pumping = true;
    try {
      while (!waiting.isEmpty() && inFlight < mostInFlight() && context().channel().isWritable()) {
        inFlight++;
        start(waiting.remove());
      }
    } finally {
      pumping = false;
    }
    boolean reads = waiting.size() <= mostWaiting();
    if (context().channel().config().isAutoRead() != reads) {
      context().channel().config().setAutoRead(reads);
      if (reads && context().channel().isActive()) {
        readingResumed();
      }
    }
  }
}
