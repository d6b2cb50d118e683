package org.kithdb.internal.server.bolt;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.bolt.ChunkDecoder.Message;
import org.kithdb.internal.server.neo4j.Product;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.net.FlowControlledConnection;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.net.StallTimer;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.Service;

/**
 * One client's requests, taken strictly in turn: a greeting, a login, and then a {@link Session}.
 * After a failure, all are ignored up to a RESET. A RESET acts as soon as it arrives: it cancels
 * the running statement, and the requests between the two are ignored.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A rollback or a close that nobody waits for.
final class BoltConnection extends FlowControlledConnection<Message> {
  private static final String PATCHES = "patch_bolt";
  private static final String UTC_PATCH = "utc";

  /** The socket is read this far ahead, to see a RESET or a hang-up behind pipelined requests. */
  private static final int MOST_WAITING = 64;

  private static final int TELEMETRY_APIS = 4;

  private final Service service;

  private final ChunkDecoder decoder;
  private final StallTimer stranger;
  private final StallTimer unreadResults;

  /** The RESETs that have arrived, and not yet had their turn. */
  private final AtomicInteger resets = new AtomicInteger();

  private Version version;
  private @Nullable ExtraFields greeting;
  private @Nullable Session session;
  private boolean failed;

  BoltConnection(Service service, ChunkDecoder decoder, Version version) {
    super(Message.class, service);
    this.service = service;

    this.decoder = decoder;
    this.version = version;
    stranger = new StallTimer(service.limits().stallTime());
    unreadResults = new StallTimer(service.limits().transactionTime());
  }

  @Override
  protected int mostInFlight() {
    return 1;
  }

  @Override
  protected int mostWaiting() {
    return MOST_WAITING;
  }

  @Override
  protected void arrived(Message message) {
    if (Request.is(Request.RESET, message.body())) {
      resets.incrementAndGet();
    }
  }

  @Override
  protected void start(Message message) {
    unreadResults.stop();
    MemoryReservation reservation = decoder.limiter.takeReservation();
    CompletableFuture<Response> response;
    try {
      response = answer(message, reservation);
    } catch (RuntimeException | LinkageError e) {
      response = CompletableFuture.failedFuture(e);
    }
    response.whenCompleteAsync(
        (success, failure) -> {
          if (failure == null) {
            send(success);
          } else {
            reservation.set(0);
            fail(Failures.explain(failure));
          }
        },
        this::onLoop);
  }

  @Override
  protected void readingResumed() {
    decoder.timeUnfinishedMessage(context());
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    super.handlerAdded(added);
    stranger.start(added);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext removed) {
    super.handlerRemoved(removed);
    release();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!isBrokenLink(cause)) {
      var _ = Failures.explain(cause); // Logs a bug.
    }
    context.close();
  }

  private CompletableFuture<Response> answer(Message message, MemoryReservation reservation) {
    if (Request.is(Request.RESET, message.body())) {
      resets.decrementAndGet();
      failed = false;
    } else if (session != null
        && (failed || resets.get() > 0)
        && !Request.is(Request.GOODBYE, message.body())) {
      reservation.set(0);
      return completedFuture(Response.ignored());
    }
    if (message.refusal() != null) {
      throw message.refusal();
    }
    Request request = Request.read(message.body(), version);
    if (!(request instanceof Request.Run)) {
      reservation.set(0);
    }
    if (request instanceof Request.Goodbye) {
      hangUp(Unpooled.EMPTY_BUFFER);
      return completedFuture(new Response(Unpooled.EMPTY_BUFFER, 0));
    }
    return session == null ? admit(request) : serve(request, session, reservation);
  }

  private CompletableFuture<Response> admit(Request request) {
    if (greeting == null && request instanceof Request.Hello(ExtraFields extras)) {
      greeting = extras;
      Map<String, Object> welcome = new HashMap<>();
      welcome.put("server", Product.AGENT);
      welcome.put("connection_id", "bolt-" + context().channel().id().asShortText());
      if (version.takesUtcPatch() && extras.list(PATCHES, List.of()).contains(UTC_PATCH)) {
        version = version.withUtc();
        welcome.put(PATCHES, List.of(UTC_PATCH));
      }
      return version.hasLogon()
          ? completedFuture(Response.success(welcome))
          : logIn(extras, extras, welcome);
    }
    if (greeting != null && request instanceof Request.Logon(ExtraFields token)) {
      return logIn(token, greeting, Map.of());
    }
    throw Status.invalid("The next message must be " + (greeting == null ? "HELLO." : "LOGON."));
  }

  private CompletableFuture<Response> logIn(
      ExtraFields token, ExtraFields hello, Map<String, ?> welcome) {
    String scheme = token.text("scheme", "none");
    if (!scheme.equals("basic") && !scheme.equals("none")) {
      throw new CallException(
          ErrorCode.UNAUTHENTICATED,
          "Kith has no login by \"%.200s\". Use the basic scheme, with a user and a password."
              .formatted(scheme));
    }
    stranger.stop();
    return service
        .logins()
        .logIn(
            token.text("principal", ""),
            token.text("credentials", ""),
            context().channel().remoteAddress())
        .thenApplyAsync(
            login -> {
              session = new Session(service, caller(login, "bolt"), hello, version, link());
              decoder.limiter.trust();
              WebSocketFrames.trust(context().pipeline());
              return Response.success(welcome);
            },
            this::onLoop);
  }

  private CompletableFuture<Response> serve(
      Request request, Session current, MemoryReservation reservation) {
    if (!(request instanceof Request.Reset || request instanceof Request.Logoff)) {
      current.requireCurrentLogin();
    }
    return switch (request) {
      case Request.Run run -> current.run(run, reservation);
      case Request.Pull pull -> current.pull(pull);
      case Request.Begin(ExtraFields extras) -> current.begin(extras);
      case Request.End(boolean commits) -> current.end(commits);
      case Request.Reset _ -> current.reset();
      case Request.Route route ->
          current.route(
              route,
              NetUtil.toSocketAddressString(
                  (InetSocketAddress) context().channel().localAddress()));
      case Request.Telemetry(long api) -> {
        if (api < 0 || api >= TELEMETRY_APIS) {
          throw Status.invalid("No driver API has the number " + api + ".");
        }
        yield completedFuture(Response.success(Map.of()));
      }
      case Request.Logoff _ -> {
        current.requireIdle("LOGOFF");
        session = null;
        stranger.start(context());
        yield completedFuture(Response.success(Map.of()));
      }
      case Request.Hello _, Request.Logon _, Request.Goodbye _ ->
          throw Status.invalid("This connection has logged in already.");
    };
  }

  private void fail(CallException failure) {
    Response response =
        failure.code() == ErrorCode.TIMEOUT && resets.get() > 0
            ? Response.failure(
                Status.TERMINATED, "The client stopped the statement. Nothing was changed.")
            : Response.failure(Status.of(failure), String.valueOf(failure.getMessage()));
    if (session == null) {
      hangUp(response.messages());
      return;
    }
    failed = true;
    session.reset();
    send(response);
  }

  private void send(Response response) {
    if (isAbandoned()) {
      release();
    } else if (session != null && session.hasResults()) {
      unreadResults.start(context());
    }
    reply(response.messages(), response.chargedBytes());
  }

  private Link link() {
    return new Link(
        context().executor(),
        this::onLoop,
        this::isInterrupted,
        part -> replyInPart(part.messages(), part.chargedBytes()));
  }

  private boolean isInterrupted() {
    return resets.get() > 0 || isAbandoned();
  }

  private void release() {
    stranger.stop();
    unreadResults.stop();
    if (session != null) {
      session.reset();
    }
  }
}
