package org.kithdb.internal.server.http;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.MessageToMessageDecoder;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import java.net.SocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.auth.Roles;
import org.kithdb.internal.server.net.BrowserGuard;
import org.kithdb.internal.server.net.FlowControlledConnection;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.net.StallTimer;
import org.kithdb.internal.server.work.Call;
import org.kithdb.internal.server.work.Caller;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Work;
import org.kithdb.server.Role;

/**
 * One client's requests. Their parts are taken strictly in turn, so responses keep their order, and
 * the socket rests while a head waits for its login.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
final class HttpConnection extends FlowControlledConnection<HttpConnection.Part> {
  /** A larger body takes too long to parse on an event loop. */
  private static final int INLINE_BODY_BYTES = 64 << 10;

  /** The most that is kept for a client that has not logged in. */
  private static final int ANONYMOUS_BODY_BYTES = 1 << 10;

  sealed interface Part {}

  private record Head(HttpRequest request) implements Part {}

  private record Piece(ByteBuf bytes, boolean isLast) implements Part {}

  private record Malformed() implements Part {}

  private final Service service;
  private final HttpApi api;

  /** Runs whenever the next move is the client's. */
  private final StallTimer unfinished;

  /** The request whose body is arriving. */
  private @Nullable Exchange arriving;

  private boolean closing;

  private HttpConnection(Service service, HttpApi api) {
    super(Part.class, service);
    this.service = service;
    this.api = api;
    unfinished = new StallTimer(service.limits().stallTime());
  }

  static void addTo(ChannelPipeline pipeline, Service service, HttpApi api) {
    pipeline.addLast(
        new HttpRequestDecoder(),
        new HttpResponseEncoder(),
        new Parts(),
        new HttpConnection(service, api));
  }

  @Override
  protected int mostInFlight() {
    return closing ? 0 : 1;
  }

  @Override
  protected void start(Part part) {
    switch (part) {
      case Head(HttpRequest head) -> {
        // Time spent idle is not taken from the time to send a body.
        unfinished.stop();
        unfinished.start(context());
        arriving = new Exchange(head);
        arriving.admit();
      }
      case Piece piece -> requireNonNull(arriving).take(piece);
      case Malformed _ -> {
        FullHttpResponse response =
            KithEnvelope.INSTANCE.refusal(
                HttpResponseStatus.BAD_REQUEST,
                "The request is not valid HTTP, or has a first line over 4 KiB or headers over 8 KiB.");
        HttpUtil.setKeepAlive(response, false);
        hangUp(arriving != null && arriving.answered ? Unpooled.EMPTY_BUFFER : response);
      }
    }
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    super.handlerAdded(added);
    unfinished.start(added);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext removed) {
    super.handlerRemoved(removed);
    unfinished.stop();
    if (arriving != null) {
      arriving.reservation.set(0);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(isBrokenLink(cause) || cause instanceof DecoderException)) {
      var _ = Failures.explain(cause); // Logs a bug.
    }
    context.close();
  }

  /** Ends a part that needs no answer. */
  private void next() {
    reply(Unpooled.EMPTY_BUFFER, 0);
  }

  /** Copies what Netty has decoded into parts that need no release. */
  private static final class Parts extends MessageToMessageDecoder<HttpObject> {
    @Override
    protected void decode(ChannelHandlerContext context, HttpObject decoded, List<Object> out) {
      if (decoded.decoderResult().isFailure()) {
        out.add(new Malformed());
      } else if (decoded instanceof HttpRequest head) {
        out.add(new Head(head));
      } else if (decoded instanceof HttpContent piece) {
        ByteBuf copy = Unpooled.wrappedBuffer(ByteBufUtil.getBytes(piece.content()));
        out.add(new Piece(copy, piece instanceof LastHttpContent));
      }
    }
  }

  /**
   * One request, on its way to a response. One that is refused early is answered at once, and the
   * rest of its body is dropped as it comes: closing on unread bytes could lose the answer.
   */
  private final class Exchange implements Request {
    final HttpRequest head;
    final MemoryReservation reservation = new MemoryReservation(service.budget());
    ByteBuf body = Unpooled.buffer(0);
    @Nullable Route route;
    Envelope envelope = KithEnvelope.INSTANCE;
    @Nullable Login login;
    @Nullable IdempotencyKey key;
    boolean keepAlive;
    boolean invited;
    boolean answered;
    boolean streaming;

    Exchange(HttpRequest head) {
      this.head = head;
      keepAlive = HttpUtil.isKeepAlive(head);
      invited = !HttpUtil.is100ContinueExpected(head);
    }

    void admit() {
      try {
        envelope = api.envelope(head);
        boolean overTls = context().pipeline().get(SslHandler.class) != null;
        BrowserGuard.check(head.headers(), !service.logins().isOpen(), overTls);
        Route found = api.route(head);
        route = found;
        Role needed = found.role();
        if (!found.allows(head.method())) {
          FullHttpResponse response =
              envelope.refusal(
                  HttpResponseStatus.METHOD_NOT_ALLOWED,
                  "This path takes " + found.allowed() + ".");
          response.headers().set(HttpHeaderNames.ALLOW, found.allowed());
          answer(response);
        } else if (isPost() && !envelope.reads(Envelope.typeOf(head))) {
          answer(
              envelope.refusal(
                  HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE,
                  "Send the header Content-Type: application/json."));
        } else if (needed == null) {
          invite();
        } else {
          Authorization.logIn(service.logins(), head.headers(), clientAddress())
              .thenAccept(
                  granted -> {
                    Roles.require(granted.role(), needed);
                    login = granted;
                    key = IdempotencyKey.of(head, granted.user(), api.keyedWrites(), envelope);
                  })
              .thenRunAsync(this::invite, HttpConnection.this::onLoop)
              .exceptionally(
                  failure -> {
                    fail(failure);
                    return null;
                  });
        }
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    void take(Piece piece) {
      if (piece.isLast) {
        arriving = null;
        unfinished.stop();
      }
      if (answered) {
        send(Unpooled.EMPTY_BUFFER, 0);
        return;
      }
      try {
        requireRoomFor((long) body.readableBytes() + piece.bytes.readableBytes());
        reservation.set(body.writeBytes(piece.bytes).readableBytes());
        if (piece.isLast) {
          dispatch();
        } else {
          next();
        }
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    @Override
    public HttpRequest head() {
      return head;
    }

    @Override
    public SocketAddress clientAddress() {
      return context().channel().remoteAddress();
    }

    @Override
    public Login login() {
      return requireNonNull(login);
    }

    @Override
    public Caller caller() {
      return HttpConnection.this.caller(login(), "http");
    }

    @Override
    public boolean isAbandoned() {
      return HttpConnection.this.isAbandoned();
    }

    @Override
    public Map<String, @Nullable Object> json() {
      ByteBuf taken = body;
      body = Unpooled.EMPTY_BUFFER;
      return JsonReader.object(taken);
    }

    @Override
    public void admitWrite() {
      if (key != null) {
        key.admitWrite();
      }
    }

    @Override
    public void submit(Work<ByteBuf> work) {
      service.dispatcher().submit(call(work, 0), this::finish);
    }

    @Override
    public void compile(String name, Supplier<Work<ByteBuf>> compiler) {
      service.dispatcher().compile(name, () -> call(compiler.get(), 0), this::finish);
    }

    @Override
    public void answer(FullHttpResponse response) {
      onLoop(
          () -> {
            if (key != null) {
              key.settle(response);
            }
            if (response.status().equals(HttpResponseStatus.UNAUTHORIZED) && usesSession()) {
              Authorization.challengeForToken(response.headers());
            }
            answered = true;
            body = Unpooled.EMPTY_BUFFER;
            // Whether a body that was never invited will follow is anyone's guess.
            keepAlive &= invited;
            FullHttpResponse sent =
                head.method().equals(HttpMethod.HEAD)
                    ? response.replace(Unpooled.EMPTY_BUFFER)
                    : response;
            send(withConnectionHeader(sent), reservation.handOver());
          });
    }

    @Override
    public CompletableFuture<?> answerInPart(ByteBuf json) {
      int bytes = json.readableBytes();
      service.budget().take(bytes);
      if (!streaming) {
        streaming = true;
        onLoop(this::sendHead);
      }
      return replyInPart(new DefaultHttpContent(Unpooled.copiedBuffer(json)), bytes);
    }

    /** HTTP/1.0 has no chunks, so its body ends with the connection. */
    private void sendHead() {
      boolean chunked = !head.protocolVersion().equals(HttpVersion.HTTP_1_0);
      keepAlive &= chunked;
      context().write(withConnectionHeader(Responses.inParts(envelope, chunked)));
    }

    private void endParts(@Nullable ByteBuf json, @Nullable CallException failure) {
      if (key != null) {
        key.release();
      }
      answered = true;
      HttpContent rest =
          failure == null
              ? new DefaultLastHttpContent(requireNonNull(json))
              : envelope.breakOff(failure);
      if (rest instanceof LastHttpContent) {
        send(rest, reservation.handOver());
      } else {
        reservation.set(0);
        hangUp(rest);
      }
    }

    private HttpResponse withConnectionHeader(HttpResponse response) {
      if (!keepAlive || !head.protocolVersion().isKeepAliveDefault()) {
        response
            .headers()
            .set(
                HttpHeaderNames.CONNECTION,
                keepAlive ? HttpHeaderValues.KEEP_ALIVE : HttpHeaderValues.CLOSE);
      }
      return response;
    }

    @Override
    public Call<ByteBuf> call(Work<ByteBuf> work, long timeoutMillis) {
      if (work.writes()) {
        admitWrite();
      }
      Work<ByteBuf> charged =
          (key == null ? work : work.beforeBatches(key::startBatches))
              .encodedBy(
                  json -> {
                    reservation.set(json.readableBytes());
                    return json;
                  });
      return new Call<>(
          charged.runBy(login()), caller(), timeoutMillis, HttpConnection.this::isAbandoned);
    }

    @Override
    public void finish(@Nullable ByteBuf json, @Nullable CallException failure) {
      if (streaming) {
        onLoop(() -> endParts(json, failure));
      } else {
        answer(
            failure == null ? envelope.success(requireNonNull(json)) : envelope.failure(failure));
      }
    }

    private void invite() {
      requireRoomFor(HttpUtil.getContentLength(head, 0L));
      if (invited) {
        next();
      } else {
        invited = true;
        reply(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE), 0);
      }
    }

    private void requireRoomFor(long bytes) {
      if (bytes > 0 && !isPost()) {
        throw new CallException(ErrorCode.BAD_REQUEST, "Only a POST can have a body.");
      }
      int most = login == null ? ANONYMOUS_BODY_BYTES : service.limits().requestBytes();
      if (bytes > most) {
        throw Failures.requestTooLarge(most);
      }
    }

    private void dispatch() {
      try {
        if (requireNonNull(route).blocks() || body.readableBytes() > INLINE_BODY_BYTES) {
          api.offLoop(this::handle);
        } else {
          handle();
        }
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    private void handle() {
      try {
        if (key == null || key.claim(body, this::answer, () -> onLoop(this::dispatch))) {
          requireNonNull(route).handler().accept(this);
        }
      } catch (RuntimeException | Error e) {
        fail(e);
      }
    }

    private void fail(Throwable failure) {
      answer(envelope.failure(Failures.explain(failure)));
    }

    /** Ends a part of a request that has been answered, and the connection if its time has come. */
    private void send(Object message, long chargedBytes) {
      boolean last = !keepAlive && (arriving == null || !invited);
      closing = last;
      if (!isAbandoned()) {
        unfinished.start(context());
      }
      reply(message, chargedBytes);
      if (last) {
        hangUp(Unpooled.EMPTY_BUFFER);
      }
    }

    private boolean usesSession() {
      return head.uri().startsWith(SessionRoute.PATH)
          || Authorization.token(head.headers()) != null;
    }

    private boolean isPost() {
      return head.method().equals(HttpMethod.POST);
    }
  }
}
