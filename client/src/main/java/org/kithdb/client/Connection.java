package org.kithdb.client;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.wire.Frame;
import org.kithdb.internal.wire.ValueReader;
import org.kithdb.internal.wire.ValueWriter;

/** One socket and the requests in flight on it. All but {@link #send} runs on its event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches exceptionCaught.
final class Connection extends SimpleChannelInboundHandler<Frame> {
  private static final int MOST_IN_FLIGHT = 1 << 16;
  private static final long SWEEP_MILLIS = 100;

  /** Leaves the server time to report its own timeout, which says that nothing was changed. */
  private static final Duration GRACE = Duration.ofMillis(500);

  private record Request(
      ByteBuf frame, boolean mayCommit, long deadline, CompletableFuture<Rows> reply) {}

  final Servers.Address server;
  private final EventLoop loop;
  private final long patienceNanos;
  private final Request hello;
  private final CompletableFuture<?> ready;
  private final AtomicInteger inFlight = new AtomicInteger();
  private final Queue<Request> unsent = new ArrayDeque<>();

  /** In the order of their deadlines. */
  private final Map<Integer, Request> unanswered = new LinkedHashMap<>();

  private final ScheduledFuture<?> sweeper;
  private @Nullable ChannelHandlerContext context;
  private int lastId;
  private int mostBytes = Integer.MAX_VALUE;
  private volatile @Nullable CallException loss;
  private volatile boolean retired;

  /** Why the server has ended the login. Nothing more is sent, but what was sent is answered. */
  private @Nullable CallException loggedOut;

  /** {@code members} hears the URLs of the cluster that the server belongs to. */
  Connection(
      Servers.Address server,
      EventLoop loop,
      ClientOptions options,
      Consumer<List<String>> members) {
    this.server = server;
    this.loop = loop;
    patienceNanos =
        Math.min(TimeUnit.NANOSECONDS.convert(options.timeout), Long.MAX_VALUE / 4)
            + GRACE.toNanos();
    hello =
        request(
            Frame.HELLO,
            false,
            out -> {
              ValueWriter.string(out, options.user);
              ValueWriter.string(out, options.password);
            });
    ready =
        hello.reply.whenComplete(
            (welcome, failure) -> {
              if (failure == null) {
                // By name, since an older server sends fewer columns.
                Map<String, @Nullable Object> terms = welcome.maps().getFirst();
                mostBytes = ((Number) requireNonNull(terms.get("requestBytes"))).intValue();
                if (terms.get("members") instanceof List<?> urls) {
                  members.accept(urls.stream().map(String::valueOf).toList());
                }
                sendWhatWaits();
              } else {
                lose(failure);
              }
            });
    sweeper =
        loop.scheduleAtFixedRate(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Completes once it has logged in, and has taken in what the server said to that. */
  CompletableFuture<?> ready() {
    return ready;
  }

  /** Hangs up once nothing is in flight. */
  void retire() {
    retired = true;
  }

  boolean isLost() {
    return loss != null;
  }

  CompletableFuture<Rows> send(byte type, boolean mayCommit, Consumer<ByteBuf> body) {
    Request request = request(type, mayCommit, body);
    if (inFlight.incrementAndGet() > MOST_IN_FLIGHT) {
      fail(
          request,
          new CallException(
              ErrorCode.OVERLOADED,
              "This connection has %s calls in flight. Wait for some.".formatted(MOST_IN_FLIGHT)));
    } else if (loop.inEventLoop()) {
      enqueue(request);
    } else {
      try {
        loop.execute(() -> enqueue(request));
      } catch (RejectedExecutionException _) {
        fail(request, new CallException(ErrorCode.UNAVAILABLE, "The client is closed."));
      }
    }
    return request.reply;
  }

  /** Hangs up, from any thread. */
  void drop(CallException reason) {
    if (!isLost()) {
      loop.execute(() -> lose(reason));
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext active) {
    context = active;
    if (isLost()) {
      active.close();
      return;
    }
    active.write(Unpooled.copyInt(Frame.PREFACE), active.voidPromise());
    write(hello, active);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext ignored, Frame frame) {
    var body = new ValueReader(frame.body());
    Rows rows = frame.type() == Frame.ROWS ? body.rows() : null;
    CallException failure = rows == null ? failure(body) : null;
    Request request = unanswered.remove(frame.id());
    if (failure != null && failure.code() == ErrorCode.UNAUTHENTICATED) {
      loggedOut = failure;
    }
    if (loggedOut != null && unanswered.isEmpty()) {
      lose(loggedOut);
    }
    if (failure != null && frame.id() == Frame.NO_REQUEST) {
      lose(failure);
    } else if (request != null && failure != null) {
      fail(request, failure);
    } else if (request != null) {
      inFlight.decrementAndGet();
      request.reply.complete(rows);
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ignored) {
    loop.execute(this::sendWhatWaits);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ignored) {
    lose(new IOException("the connection was closed"));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ignored, Throwable cause) {
    lose(cause);
  }

  void lose(Throwable cause) {
    if (isLost()) {
      return;
    }
    CallException reason =
        cause instanceof CallException known
            ? known
            : new CallException(
                ErrorCode.UNAVAILABLE,
                "No Kith server answers at %s: %s. Check the URL, and that it is running."
                    .formatted(server, cause.getMessage()));
    loss = reason;
    sweeper.cancel(false);
    hello.reply.completeExceptionally(reason);
    if (context != null) {
      context.close();
    }
    List<Request> orphans = List.copyOf(unanswered.values());
    unanswered.clear();
    orphans.forEach(
        request ->
            fail(
                request, request.mayCommit ? unknown(String.valueOf(cause.getMessage())) : reason));
    sendWhatWaits();
  }

  private Request request(byte type, boolean mayCommit, Consumer<ByteBuf> body) {
    ByteBuf frame = Frame.encode(Frame.NO_REQUEST, type, Integer.MAX_VALUE, body);
    return new Request(
        frame, mayCommit, System.nanoTime() + patienceNanos, new CompletableFuture<>());
  }

  private void enqueue(Request request) {
    unsent.add(request);
    sendWhatWaits();
  }

  private void sendWhatWaits() {
    while (!unsent.isEmpty()) {
      CallException reason = loss != null ? loss : loggedOut;
      if (reason != null) {
        fail(unsent.remove(), reason);
      } else if (context != null && hello.reply.isDone() && context.channel().isWritable()) {
        write(unsent.remove(), context);
      } else {
        return;
      }
    }
  }

  private void write(Request request, ChannelHandlerContext active) {
    if (request.frame.readableBytes() > mostBytes) {
      refuseAsTooLarge(request);
      return;
    }
    lastId = lastId == Integer.MAX_VALUE ? 1 : lastId + 1;
    unanswered.put(lastId, request);
    active.writeAndFlush(request.frame.setInt(Integer.BYTES, lastId), active.voidPromise());
  }

  /** A server that has let a deadline pass is not to be trusted with the other calls either. */
  private void sweep() {
    if (retired && unsent.isEmpty() && unanswered.isEmpty()) {
      lose(
          new CallException(ErrorCode.UNAVAILABLE, "The client has moved on from " + server + "."));
    }
    Request oldest =
        !hello.reply.isDone()
            ? hello
            : unanswered.isEmpty() ? unsent.peek() : unanswered.values().iterator().next();
    if (oldest != null && System.nanoTime() - oldest.deadline > 0) {
      lose(new CallException(ErrorCode.TIMEOUT, server + " did not answer in time."));
    }
  }

  /** The server would hang up on it, and leave the outcome of every other call unknown. */
  private void refuseAsTooLarge(Request request) {
    var refusal =
        new CallException(
            ErrorCode.REQUEST_TOO_LARGE,
            "The request is larger than the server's limit of %s bytes. Send less at once."
                .formatted(mostBytes));
    if (!request.mayCommit) {
      // It is a step of a transaction, which must not commit without it.
      lose(refusal);
    }
    fail(request, refusal);
  }

  private void fail(Request request, CallException failure) {
    inFlight.decrementAndGet();
    request.reply.completeExceptionally(failure);
  }

  private CallException unknown(String why) {
    return new CallException(
        ErrorCode.OUTCOME_UNKNOWN,
        "The call was sent to %s, but got no answer (%s). If it writes, it may or may not have been committed: check before you send it again."
            .formatted(server, why));
  }

  private static CallException failure(ValueReader body) {
    ErrorCode code = code(body.string());
    String message = body.string();
    String leader = code == ErrorCode.NOT_LEADER ? body.string() : "";
    return new CallException(code, message, leader.isEmpty() ? null : leader);
  }

  /** A later server may know more codes. */
  private static ErrorCode code(String name) {
    return Arrays.stream(ErrorCode.values())
        .filter(code -> code.name().equals(name))
        .findFirst()
        .orElse(ErrorCode.FAILED);
  }
}
